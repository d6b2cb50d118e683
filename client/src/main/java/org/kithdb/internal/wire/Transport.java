package org.kithdb.internal.wire;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelHandler;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.kqueue.KQueue;
import io.netty.channel.kqueue.KQueueIoHandler;
import io.netty.channel.kqueue.KQueueServerSocketChannel;
import io.netty.channel.kqueue.KQueueSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.util.concurrent.DefaultThreadFactory;

/**
 * The system's native sockets where Netty has them, and otherwise the JDK's.
 *
 * @param handlers drives an event loop
 * @param connections makes outgoing channels
 * @param listeners makes listening channels
 */
public record Transport(
    IoHandlerFactory handlers,
    ChannelFactory<Channel> connections,
    ChannelFactory<ServerChannel> listeners) {
  /** The best that this system has. */
  public static Transport best() {
    if (Epoll.isAvailable()) {
      return new Transport(
          EpollIoHandler.newFactory(), EpollSocketChannel::new, EpollServerSocketChannel::new);
    }
    if (KQueue.isAvailable()) {
      return new Transport(
          KQueueIoHandler.newFactory(), KQueueSocketChannel::new, KQueueServerSocketChannel::new);
    }
    return new Transport(
        NioIoHandler.newFactory(), NioSocketChannel::new, NioServerSocketChannel::new);
  }

  /** Starts event loops on daemon threads. */
  public EventLoopGroup loops(String name, int threads) {
    return new MultiThreadIoEventLoopGroup(threads, new DefaultThreadFactory(name, true), handlers);
  }

  /** A handler that lets the frames of one turn of an event loop share a system call. */
  public static ChannelHandler sharedFlushes() {
    return new FlushConsolidationHandler(
        FlushConsolidationHandler.DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES, true);
  }
}
