package org.kithdb.internal.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import org.apache.ratis.grpc.GrpcTlsConfig;
import org.kithdb.error.KithException;
import org.kithdb.internal.server.spi.TlsFiles;

/**
 * The PEM files by which members know each other. Whoever has a certificate that {@code trusted}
 * vouches for can read and change all of the cluster's data.
 */
public record MutualTls(Path certificate, Path key, Path trusted) {
  GrpcTlsConfig load() {
    var _ = new TlsFiles(certificate, key).load();
    try (InputStream in = Files.newInputStream(trusted)) {
      if (CertificateFactory.getInstance("X.509").generateCertificates(in).isEmpty()) {
        throw new CertificateException("it is empty");
      }
    } catch (IOException | CertificateException e) {
      throw new KithException(
          "%s: cannot read certificates from it (%s). Give those of the cluster's authority, in PEM."
              .formatted(trusted, e.getMessage()),
          e);
    }
    return new GrpcTlsConfig(key.toFile(), certificate.toFile(), trusted.toFile(), true);
  }
}
