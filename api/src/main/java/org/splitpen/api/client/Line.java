package org.splitpen.api.client;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Version;

/** One TLS connection, for one request at a time. It blocks until another thread closes it. */
final class Line implements AutoCloseable {
  private static final Http1Config LIMITS =
      Http1Config.custom().setMaxLineLength(8 << 10).setMaxHeaderCount(64).build();
  private static final HttpRequestExecutor HTTP = new HttpRequestExecutor();

  @SuppressWarnings("ArrayRecordComponent")
  record Reply(int status, @Nullable String version, byte[] body) {}

  final URI url;
  private final SocketChannel channel = SocketChannel.open();
  private final DefaultBHttpClientConnection http = new DefaultBHttpClientConnection(LIMITS);

  Line(URI url) throws IOException {
    this.url = url;
  }

  InetSocketAddress lookUp() {
    return new InetSocketAddress(url.getHost(), url.getPort() < 0 ? 443 : url.getPort());
  }

  Line connect(InetSocketAddress address, SSLSocketFactory tls) throws IOException {
    channel.socket().setTcpNoDelay(true);
    channel.connect(address);
    var socket =
        (SSLSocket) tls.createSocket(channel.socket(), url.getHost(), address.getPort(), true);
    socket.setEnabledProtocols(new String[] {"TLSv1.3"});
    socket.startHandshake();
    http.bind(socket);
    return this;
  }

  Reply exchange(ClassicHttpRequest request, int maxReplyBytes) throws IOException {
    try {
      var context = HttpCoreContext.create();
      ClassicHttpResponse response = HTTP.execute(request, http, context);
      byte[] body = read(response.getEntity(), maxReplyBytes);
      if (!DefaultConnectionReuseStrategy.INSTANCE.keepAlive(request, response, context)) {
        close();
      }
      Header version = response.getFirstHeader(Version.HEADER);
      return new Reply(response.getCode(), version == null ? null : version.getValue(), body);
    } catch (HttpException | RuntimeException e) {
      // The parser meets a status or a version that is out of range with an unchecked one.
      throw new IOException("not HTTP", e);
    }
  }

  private static byte[] read(@Nullable HttpEntity entity, int limit) throws IOException {
    if (entity == null) {
      return new byte[0];
    }
    long stated = entity.getContentLength();
    if (stated < 0 && !entity.isChunked()) {
      // Cut short, it would pass for whole, and be held against its sender.
      throw new IOException("the answer states no length");
    }
    if (stated <= limit) {
      byte[] body = entity.getContent().readNBytes(stated < 0 ? limit + 1 : (int) stated);
      if (body.length <= limit) {
        return body;
      }
    }
    throw new IOException("the answer is too long");
  }

  /** False once either end has hung up. Between requests, nothing else can arrive. */
  boolean isQuiet() {
    try {
      channel.configureBlocking(false);
      boolean quiet = channel.read(ByteBuffer.allocate(1)) == 0;
      channel.configureBlocking(true);
      return quiet;
    } catch (IOException _) {
      return false;
    }
  }

  /** Below TLS, whose own goodbye could block. */
  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException _) {
      // It is closed all the same.
    }
  }
}
