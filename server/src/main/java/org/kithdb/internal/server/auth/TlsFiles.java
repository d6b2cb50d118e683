package org.kithdb.internal.server.auth;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLException;
import org.kithdb.error.KithException;

/** The PEM files by which a server proves who it is. */
public record TlsFiles(Path certificate, Path key) {
  /** Reads them. */
  public SslContext load() {
    for (Path file : List.of(certificate, key)) {
      if (!Files.isReadable(file)) {
        throw new KithException(file + ": cannot read it. Check the path and the permissions.");
      }
    }
    try {
      return SslContextBuilder.forServer(certificate.toFile(), key.toFile()).build();
    } catch (SSLException | IllegalArgumentException e) {
      throw new KithException(
          "Cannot set up TLS (%s). Give a certificate chain and an unencrypted PKCS #8 key, in PEM."
              .formatted(e.getMessage()),
          e);
    }
  }
}
