package org.kithdb.internal.snb.interactive;

import org.kithdb.procedure.Procedure;

/** The operations of SNB Interactive v1: complex reads, short reads and inserts. */
public enum Operation {
  IC1,
  IC2,
  IC3,
  IC4,
  IC5,
  IC6,
  IC7,
  IC8,
  IC9,
  IC10,
  IC11,
  IC12,
  IC13,
  IC14,
  IS1,
  IS2,
  IS3,
  IS4,
  IS5,
  IS6,
  IS7,
  INS1,
  INS2,
  INS3,
  INS4,
  INS5,
  INS6,
  INS7,
  INS8;

  /** The procedure that carries it out. */
  public Procedure<?, ?> procedure() {
    return switch (this) {
      case IC1 -> Ic1.PROCEDURE;
      case IC2 -> Ic2.PROCEDURE;
      case IC3 -> Ic3.PROCEDURE;
      case IC4 -> Ic4.PROCEDURE;
      case IC5 -> Ic5.PROCEDURE;
      case IC6 -> Ic6.PROCEDURE;
      case IC7 -> Ic7.PROCEDURE;
      case IC8 -> Ic8.PROCEDURE;
      case IC9 -> Ic9.PROCEDURE;
      case IC10 -> Ic10.PROCEDURE;
      case IC11 -> Ic11.PROCEDURE;
      case IC12 -> Ic12.PROCEDURE;
      case IC13 -> Ic13.PROCEDURE;
      case IC14 -> Ic14.PROCEDURE;
      case IS1 -> Is1.PROCEDURE;
      case IS2 -> Is2.PROCEDURE;
      case IS3 -> Is3.PROCEDURE;
      case IS4 -> Is4.PROCEDURE;
      case IS5 -> Is5.PROCEDURE;
      case IS6 -> Is6.PROCEDURE;
      case IS7 -> Is7.PROCEDURE;
      case INS1 -> Ins1.PROCEDURE;
      case INS2 -> Ins2.PROCEDURE;
      case INS3 -> Ins3.PROCEDURE;
      case INS4 -> Ins4.PROCEDURE;
      case INS5 -> Ins5.PROCEDURE;
      case INS6 -> Ins6.PROCEDURE;
      case INS7 -> Ins7.PROCEDURE;
      case INS8 -> Ins8.PROCEDURE;
    };
  }
}
