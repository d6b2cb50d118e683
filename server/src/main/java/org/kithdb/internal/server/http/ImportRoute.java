package org.kithdb.internal.server.http;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ServiceLoader;
import java.util.concurrent.Semaphore;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.graph.CsvImports;
import org.kithdb.internal.graph.CsvImports.Upload;
import org.kithdb.internal.server.work.Job;
import org.kithdb.internal.server.work.Service;
import org.kithdb.internal.server.work.Work;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Imports the CSV file in a request's body, as one transaction. */
final class ImportRoute {
  static final String PATH = "/v1/imports";

  private static final Logger LOG = LoggerFactory.getLogger(ImportRoute.class);

  /** Each has threads and a temporary file, and only one at a time can write. */
  private static final int MOST_AT_ONCE = 8;

  private final Service service;
  private final Semaphore slots = new Semaphore(MOST_AT_ONCE);

  ImportRoute(Service service) {
    this.service = service;
  }

  void run(Request request) {
    CsvImports importer = importer();
    Upload upload = RecordShape.of(Upload.class).bind(request.json());
    if (!upload.isPreview()) {
      request.admitWrite();
    }
    var job =
        new Job<>(
            Work.IMPORT,
            (upload.isPreview() ? "Preview of " : "Import of ") + upload.name(),
            request.caller(),
            request::isAbandoned,
            (requireLive, beforeCommit) -> {
              try {
                return JsonWriter.value(
                    importer.run(service.database(), upload, requireLive, beforeCommit));
              } catch (IOException | UncheckedIOException e) {
                LOG.error("An upload's temporary file failed.", e);
                throw new CallException(
                    ErrorCode.INTERNAL,
                    "The upload's temporary file failed. The server's log has the details.");
              }
            });
    if (!slots.tryAcquire()) {
      throw new CallException(
          ErrorCode.OVERLOADED,
          "The server has reached its limit of %s imports. Try again later."
              .formatted(MOST_AT_ONCE));
    }
    service
        .dispatcher()
        .submitJob(
            job,
            (json, failure) -> {
              slots.release();
              request.finish(json, failure);
            });
  }

  private static CsvImports importer() {
    return ServiceLoader.load(CsvImports.class, CsvImports.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new CallException(
                    ErrorCode.FAILED,
                    "This server cannot import files. Put org.kithdb:kith-loader on its class path."));
  }
}
