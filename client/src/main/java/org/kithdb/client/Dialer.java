package org.kithdb.client;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.wire.FrameDecoder;
import org.kithdb.internal.wire.Transport;

/** Opens connections, and owns the threads that they run on. */
final class Dialer implements AutoCloseable {
  final Servers servers;
  private final ClientOptions options;
  private final @Nullable SslContext tls;
  private final Transport transport = Transport.best();
  private final EventLoopGroup loops;

  Dialer(String url, ClientOptions options) {
    servers = new Servers(url);
    this.options = options;
    tls = servers.usesTls ? tls(options.trusted) : null;
    loops =
        transport.loops(
            "kith-client",
            Math.min(options.connections, Runtime.getRuntime().availableProcessors()));
  }

  Duration timeout() {
    return options.timeout;
  }

  /** Returns at once, with a connection that holds its requests until it has logged in. */
  Connection dial() {
    if (loops.isShuttingDown()) {
      throw new IllegalStateException("The client is closed.");
    }
    EventLoop loop = loops.next();
    Servers.Address server = servers.current();
    var connection = new Connection(server, loop, options, servers::learn);
    ChannelFuture connected =
        new Bootstrap()
            .group(loop)
            .channelFactory(transport.connections())
            .option(ChannelOption.TCP_NODELAY, true)
            .option(ChannelOption.SO_KEEPALIVE, true)
            .handler(
                new ChannelInitializer<Channel>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    channel.pipeline().addLast(Transport.sharedFlushes());
                    if (tls != null) {
                      channel
                          .pipeline()
                          .addLast(tls.newHandler(channel.alloc(), server.host(), server.port()));
                    }
                    channel.pipeline().addLast(new FrameDecoder(), connection);
                  }
                })
            .connect(server.host(), server.port());
    connected.addListener(
        attempt -> {
          if (!attempt.isSuccess()) {
            connection.lose(attempt.cause());
          }
        });
    return connection;
  }

  void requireFreeToWait() {
    if (isOnLoop()) {
      throw new IllegalStateException(
          "An action attached to a call runs on the client's network thread, and must not block.");
    }
  }

  @Override
  public void close() {
    var stopped = loops.shutdownGracefully(0, 5, TimeUnit.SECONDS);
    if (!isOnLoop()) {
      var _ = stopped.awaitUninterruptibly();
    }
  }

  private boolean isOnLoop() {
    for (var loop : loops) {
      if (loop.inEventLoop()) {
        return true;
      }
    }
    return false;
  }

  private static SslContext tls(@Nullable Path trusted) {
    try {
      SslContextBuilder builder =
          SslContextBuilder.forClient().endpointIdentificationAlgorithm("HTTPS");
      return (trusted == null ? builder : builder.trustManager(trusted.toFile())).build();
    } catch (SSLException | IllegalArgumentException e) {
      throw new CallException(ErrorCode.BAD_REQUEST, "TLS cannot be set up: " + e.getMessage());
    }
  }
}
