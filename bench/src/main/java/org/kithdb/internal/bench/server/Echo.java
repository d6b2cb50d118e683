package org.kithdb.internal.bench.server;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.kithdb.error.KithException;
import org.kithdb.internal.wire.Transport;

/**
 * The least that a blocking call over Netty can cost: a client and a server on loopback, on Kith's
 * transport, that trade frames of zeros. For one thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class Echo implements AutoCloseable {
  private final Transport transport = Transport.best();
  private final EventLoopGroup serverLoop = transport.loops("echo-server", 1);
  private final EventLoopGroup clientLoop = transport.loops("echo-client", 1);
  private final Channel client;
  private volatile CompletableFuture<Integer> reply = new CompletableFuture<>();

  Echo() {
    Channel listener =
        new ServerBootstrap()
            .group(serverLoop)
            .channelFactory(transport.listeners())
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childHandler(framed(Echo::answer))
            .bind(InetAddress.getLoopbackAddress(), 0)
            .syncUninterruptibly()
            .channel();
    client =
        new Bootstrap()
            .group(clientLoop)
            .channelFactory(transport.connections())
            .option(ChannelOption.TCP_NODELAY, true)
            .handler(framed((_, frame) -> reply.complete(frame.readableBytes())))
            .connect(listener.localAddress())
            .syncUninterruptibly()
            .channel();
    client
        .closeFuture()
        .addListener(_ -> reply.completeExceptionally(new KithException("The echo hung up.")));
  }

  /** Sends a frame of one size, waits for one of the other, and returns the size that came. */
  int call(int requestBytes, int replyBytes) {
    var awaited = new CompletableFuture<Integer>();
    reply = awaited;
    ByteBuf request = frame(client, requestBytes).setInt(Integer.BYTES, replyBytes);
    client.writeAndFlush(request, client.voidPromise());
    return awaited.join();
  }

  @Override
  public void close() {
    clientLoop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    serverLoop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  private static void answer(Channel channel, ByteBuf request) {
    channel.writeAndFlush(frame(channel, request.getInt(Integer.BYTES)), channel.voidPromise());
  }

  private static ByteBuf frame(Channel channel, int bytes) {
    int length = bytes - Integer.BYTES;
    return channel.alloc().ioBuffer(bytes).writeInt(length).writeZero(length);
  }

  private static ChannelInitializer<Channel> framed(BiConsumer<Channel, ByteBuf> receiver) {
    return new ChannelInitializer<>() {
      @Override
      protected void initChannel(Channel channel) {
        channel
            .pipeline()
            .addLast(
                new LengthFieldBasedFrameDecoder(Integer.MAX_VALUE, 0, Integer.BYTES),
                new SimpleChannelInboundHandler<ByteBuf>() {
                  @Override
                  protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) {
                    receiver.accept(channel, frame);
                  }

                  @Override
                  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                    context.close();
                  }
                });
      }
    };
  }
}
