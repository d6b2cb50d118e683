package org.kithdb.internal.server.rpc;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.client.RemoteProcedure;
import org.kithdb.internal.binding.Field;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.server.net.FlowControlledConnection;
import org.kithdb.internal.server.net.MemoryReservation;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.server.work.Access;
import org.kithdb.internal.server.work.Call;
import org.kithdb.internal.server.work.Caller;
import org.kithdb.internal.server.work.Failures;
import org.kithdb.internal.server.work.Reply;
import org.kithdb.internal.server.work.Service;
import org.kithdb.internal.server.work.Transaction;
import org.kithdb.internal.server.work.Work;
import org.kithdb.internal.wire.Frame;
import org.kithdb.internal.wire.ValueReader;
import org.kithdb.internal.wire.ValueWriter;
import org.kithdb.internal.wire.Welcome;

/** One client's requests: a login, and then calls, alone or in a transaction. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a failed close.
public final class RpcConnection extends FlowControlledConnection<Frame> {
  private static final int MOST_IN_FLIGHT = 2048;

  private final Service service;
  private final RequestDecoder decoder;
  private @Nullable Caller caller;
  private @Nullable Transaction transaction;

  private RpcConnection(Service service, RequestDecoder decoder) {
    super(Frame.class, service);
    this.service = service;
    this.decoder = decoder;
  }

  /** Adds the handlers of a connection whose preface, with this version, has been read. */
  public static void addTo(ChannelPipeline pipeline, Service service, int version) {
    var decoder = new RequestDecoder(service);
    var connection = new RpcConnection(service, decoder);
    pipeline.addLast(decoder, connection);
    if (version != Frame.VERSION) {
      String refusal =
          "The client speaks version %s of Kith's protocol, and this server version %s. Upgrade the older one."
              .formatted(version, Frame.VERSION);
      connection.hangUp(error(Frame.NO_REQUEST, badRequest(refusal)));
    }
  }

  @Override
  protected int mostInFlight() {
    return caller == null ? 1 : MOST_IN_FLIGHT;
  }

  @Override
  protected void start(Frame frame) {
    var exchange = new Exchange(frame.id(), decoder.limiter.takeReservation());
    try {

      var body = new ValueReader(frame.body(), Limits.MOST_VALUES);
      if (caller == null) {
        logIn(frame, body, exchange);
        return;
      }
      if (frame.type() != Frame.ROLLBACK) {
        caller.login().requireCurrent();
      }
      switch (frame.type()) {
        case Frame.CALL -> call(body, caller, exchange);
        case Frame.PROCEDURES -> exchange.succeed(procedures());
        case Frame.BEGIN -> begin(body.number() != 0, caller, exchange);
        case Frame.COMMIT, Frame.ROLLBACK -> end(frame.type() == Frame.COMMIT, exchange);
        default -> throw badRequest("No request has the type " + frame.type() + ".");
      }
    } catch (RuntimeException | LinkageError e) {
      CallException failure = Failures.explain(e);
      // Calls that were sent behind a refused BEGIN must not commit one by one.
      if (caller == null || frame.type() == Frame.BEGIN) {
        hangUp(error(frame.id(), failure));
        return;
      }
      if (transaction != null) {
        transaction.abort(failure);
      }
      exchange.accept(null, failure);
    }
  }

  @Override
  protected void readingResumed() {
    decoder.timeUnfinishedFrame(context());
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    if (transaction != null) {
      transaction.abort(badRequest("Its client has gone."));
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (isBrokenLink(cause)) {
      context.close();
    } else {
      hangUp(error(Frame.NO_REQUEST, Failures.explain(cause)));
    }
  }

  private void logIn(Frame frame, ValueReader body, Exchange exchange) {
    if (frame.type() != Frame.HELLO) {
      throw new CallException(ErrorCode.UNAUTHENTICATED, "The first request must be HELLO.");
    }
    service
        .logins()
        .logIn(body.string(), body.string(), context().channel().remoteAddress())
        .whenCompleteAsync(
            (granted, failure) -> {
              if (failure != null) {
                hangUp(error(frame.id(), Failures.explain(failure)));
                return;
              }
              caller = caller(granted, "rpc");
              decoder.limiter.trust();
              exchange.succeed(Rows.of(Welcome.class, List.of(welcome())));
            },
            this::onLoop);
  }

  private void call(ValueReader body, Caller from, Exchange exchange) {
    long timeoutMillis = body.number();
    Work<Rows> work = service.procedures().work(body.string(), body.named());
    body.requireEnd();
    var call = new Call<>(work.encodedBy(exchange::encode), from, timeoutMillis, this::isAbandoned);
    if (transaction == null) {
      service.dispatcher().submit(call, exchange);
    } else {
      transaction.submit(call, exchange);
    }
  }

  private void begin(boolean writes, Caller from, Exchange exchange) {
    if (transaction != null) {
      throw badRequest("This connection has an open transaction already.");
    }
    transaction =
        service
            .dispatcher()
            .begin(writes ? Access.WRITE : Access.READ, from, 0, exchange::acknowledge);
  }

  private void end(boolean commits, Exchange exchange) {
    if (transaction != null) {
      transaction.end(commits, exchange::acknowledge);
      transaction = null;
    } else if (commits) {
      throw badRequest("There is no transaction to commit.");
    } else {
      exchange.succeed(Rows.NONE);
    }
  }

  /** With no descriptions of fields: released clients refuse a member that they do not know. */
  private Rows procedures() {
    return Rows.of(
        RemoteProcedure.class,
        service.procedures().signatures().stream()
            .map(
                it ->
                    new RemoteProcedure(
                        it.name(),
                        it.description(),
                        it.writes(),
                        remote(it.parameters()),
                        remote(it.columns())))
            .toList());
  }

  private static List<RemoteProcedure.Field> remote(List<Field> fields) {
    return fields.stream()
        .map(it -> new RemoteProcedure.Field(it.name(), it.type(), it.optional()))
        .toList();
  }

  private Welcome welcome() {
    List<String> members =
        service.cluster().stream()
            .flatMap(cluster -> cluster.members().stream())
            .flatMap(member -> Stream.ofNullable(member.url()))
            .toList();
    return new Welcome(service.limits().requestBytes(), members);
  }

  private static ByteBuf error(int id, CallException failure) {
    return Frame.encode(
        id,
        Frame.ERROR,
        Integer.MAX_VALUE,
        out -> {
          ValueWriter.string(out, failure.code().name());
          ValueWriter.string(out, String.valueOf(failure.getMessage()));
          if (failure.code() == ErrorCode.NOT_LEADER) {
            ValueWriter.string(out, failure.leader().orElse(""));
          }
        });
  }

  private static CallException badRequest(String message) {
    return new CallException(ErrorCode.BAD_REQUEST, message);
  }

  /** One request, on its way to a reply. */
  private final class Exchange implements Reply<ByteBuf> {
    final int id;
    final MemoryReservation reservation;

    Exchange(int id, MemoryReservation reservation) {
      this.id = id;
      this.reservation = reservation;
    }

    ByteBuf encode(Rows rows) {
      try {
        ByteBuf frame =
            Frame.encode(
                id, Frame.ROWS, service.limits().resultBytes(), out -> ValueWriter.rows(out, rows));
        reservation.set(frame.readableBytes());
        return frame;
      } catch (IndexOutOfBoundsException _) {
        throw Failures.resultTooLarge(service.limits());
      }
    }

    void succeed(Rows rows) {
      accept(encode(rows), null);
    }

    void acknowledge(@Nullable Rows none, @Nullable CallException failure) {
      accept(none == null ? null : encode(none), failure);
    }

    @Override
    public void accept(@Nullable ByteBuf result, @Nullable CallException failure) {
      reply(failure == null ? requireNonNull(result) : error(id, failure), reservation.handOver());
    }
  }
}
