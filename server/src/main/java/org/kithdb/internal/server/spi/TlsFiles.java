package org.kithdb.internal.server.spi;

import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLException;
import org.kithdb.error.KithException;

/** The PEM files by which a server proves who it is. */
public record TlsFiles(Path certificate, Path key) {
  /** Reads them, and checks that they belong together. */
  public SslContext load() {
    for (Path file : List.of(certificate, key)) {
      if (!Files.isReadable(file)) {
        throw new KithException(file + ": cannot read it. Check the path and the permissions.");
      }
    }
    try {
      SslContext server = SslContextBuilder.forServer(certificate.toFile(), key.toFile()).build();
      if (!completesHandshake(server)) {
        throw new KithException(
            "%s: this is not the key of the first certificate in %s. Give that certificate's key, and put the server's own certificate first."
                .formatted(key, certificate));
      }
      return server;
    } catch (SSLException | IllegalArgumentException e) {
      throw new KithException(
          "Cannot set up TLS (%s). Give a certificate chain and an unencrypted PKCS #8 key, in PEM."
              .formatted(e.getMessage()),
          e);
    }
  }

  /**
   * Neither Netty nor the JDK compares a key with its certificate. A handshake in memory does, for
   * every kind of key, even with a client that trusts anyone.
   */
  private static boolean completesHandshake(SslContext server) throws SSLException {
    SslHandler trusting =
        SslContextBuilder.forClient()
            .trustManager(InsecureTrustManagerFactory.INSTANCE)
            .endpointIdentificationAlgorithm(null)
            .build()
            .newHandler(ByteBufAllocator.DEFAULT);
    var clientEnd = new EmbeddedChannel(trusting);
    var serverEnd = new EmbeddedChannel(server.newHandler(ByteBufAllocator.DEFAULT));
    try {
      while (!clientEnd.outboundMessages().isEmpty()) {
        deliver(clientEnd, serverEnd);
        deliver(serverEnd, clientEnd);
      }
      return trusting.handshakeFuture().isSuccess();
    } catch (DecoderException _) {
      return false;
    } finally {
      clientEnd.finishAndReleaseAll();
      serverEnd.finishAndReleaseAll();
    }
  }

  private static void deliver(EmbeddedChannel from, EmbeddedChannel to) {
    for (Object bytes; (bytes = from.readOutbound()) != null; ) {
      to.writeInbound(bytes);
    }
  }
}
