package org.kithdb.internal.server.net;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.handler.ssl.SslContext;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.wire.Transport;

/** The listening sockets, their connections and the event loops that serve them. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a failed close.
public final class Listeners implements AutoCloseable {
  private static final long FAREWELL_SECONDS = 5;

  private final Limits limits;
  private final @Nullable SslContext tls;
  private final Transport transport = Transport.best();
  private final EventLoopGroup loops =
      transport.loops("kith-loop", Runtime.getRuntime().availableProcessors());
  private final ChannelGroup sockets = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);
  private final ChannelGroup connections = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);

  /** With a TLS context, every connection must use it. */
  public Listeners(Limits limits, @Nullable SslContext tls) {
    this.limits = limits;
    this.tls = tls;
  }

  /** The address of a host's name. */
  public static InetAddress resolve(String host) {
    try {
      return host.equals("localhost")
          ? InetAddress.getLoopbackAddress()
          : InetAddress.getAllByName(host)[0];
    } catch (UnknownHostException e) {
      throw new KithException(
          "The host %s is unknown. Give one of this machine's addresses.".formatted(host), e);
    }
  }

  /** Listens on a port, and gives each connection a new handler. Returns the actual address. */
  public InetSocketAddress listen(InetAddress host, int port, Supplier<ChannelHandler> protocol) {
    if (port < 0 || port > 0xFFFF) {
      throw new KithException("A port is a number from 0 to 65535, not " + port + ".");
    }
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loops)
            .channelFactory(transport.listeners())
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childOption(ChannelOption.SO_KEEPALIVE, true)
            .childHandler(
                new ChannelInitializer<Channel>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    accept(channel, protocol);
                  }
                })
            .bind(host, port)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw new KithException(
          "Cannot listen on %s port %s (%s). Choose another, or stop what uses it."
              .formatted(host.getHostAddress(), port, bound.cause().getMessage()),
          bound.cause());
    }
    sockets.add(bound.channel());
    return (InetSocketAddress) bound.channel().localAddress();
  }

  /** How many connections are open. */
  public int connections() {
    return connections.size();
  }

  /** Closes the listening sockets. */
  public void stopAccepting() {
    sockets.close().awaitUninterruptibly();
  }

  /** Gives the clients a moment to take their last replies, and hangs up. */
  @Override
  public void close() {
    connections.forEach(
        channel ->
            channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE));
    connections.newCloseFuture().awaitUninterruptibly(FAREWELL_SECONDS, TimeUnit.SECONDS);
    loops.shutdownGracefully(0, FAREWELL_SECONDS, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  private void accept(Channel channel, Supplier<ChannelHandler> protocol) {
    connections.add(channel);
    if (connections.size() > limits.connections()) {
      channel.close();
      return;
    }
    channel.pipeline().addLast(Transport.sharedFlushes());
    if (tls != null) {
      channel.pipeline().addLast(tls.newHandler(channel.alloc()));
    }
    channel.pipeline().addLast(protocol.get());
  }
}
