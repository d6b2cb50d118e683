package org.kithdb.internal.driver;

import java.util.Map;
import org.ldbcouncil.snb.driver.Db;
import org.ldbcouncil.snb.driver.DbConnectionState;
import org.ldbcouncil.snb.driver.DbException;
import org.ldbcouncil.snb.driver.Operation;
import org.ldbcouncil.snb.driver.OperationHandler;
import org.ldbcouncil.snb.driver.ResultReporter;
import org.ldbcouncil.snb.driver.control.LoggingService;

/** The database as the driver sees it. It is open before the driver starts, and outlives it. */
public final class KithDb extends Db {
  /** The driver creates this class by name, on the thread that runs it, and passes only text. */
  static final ScopedValue<Connection> CONNECTION = ScopedValue.newInstance();

  /** Handles every operation. */
  public static final class Handler implements OperationHandler<Operation<Object>, Connection> {
    @Override
    public void executeOperation(
        Operation<Object> operation, Connection connection, ResultReporter reporter)
        throws DbException {
      reporter.report(0, connection.execute(operation), operation);
    }
  }

  private final Connection connection = CONNECTION.get();

  @Override
  @SuppressWarnings({"unchecked", "rawtypes"}) // The driver expects a handler class per operation.
  protected void onInit(Map<String, String> properties, LoggingService log) throws DbException {
    for (Class type : connection.operationTypes()) {
      registerOperationHandler(type, Handler.class);
    }
  }

  @Override
  protected DbConnectionState getConnectionState() {
    return connection;
  }

  @Override
  protected void onClose() {}
}
