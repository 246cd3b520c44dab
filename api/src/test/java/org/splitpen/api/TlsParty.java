package org.splitpen.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.splitpen.api.client.Connection;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Signer;
import org.splitpen.api.tls.Trust;

/** A server with mutual TLS that answers as a test says. */
public final class TlsParty implements AutoCloseable {
  public final ClientKey key = ClientKey.generate();

  /** The port that each request came from. */
  public final List<Integer> requests = new CopyOnWriteArrayList<>();

  private HttpsServer server;
  private int port;

  /** Starts, or starts again on the same port. */
  public void serve(HttpHandler handler) throws IOException {
    close();
    var context = tls();
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    port = server.getAddress().getPort();
    server.setHttpsConfigurator(
        new HttpsConfigurator(context) {
          @Override
          public void configure(HttpsParameters parameters) {
            SSLParameters tls = context.getDefaultSSLParameters();
            tls.setNeedClientAuth(true);
            parameters.setSSLParameters(tls);
          }
        });
    server.createContext(
        "/",
        exchange -> {
          requests.add(exchange.getRemoteAddress().getPort());
          handler.handle(exchange);
        });
    server.start();
  }

  /** With these very bytes, to a request that has no body. */
  public void answerOnce(String answer) throws IOException {
    var listener =
        tls().getServerSocketFactory().createServerSocket(0, 1, InetAddress.getLoopbackAddress());
    port = listener.getLocalPort();
    Callable<Void> once =
        () -> {
          try (listener;
              var socket = listener.accept()) {
            socket.getInputStream().read(new byte[4096]);
            socket.getOutputStream().write(answer.getBytes(UTF_8));
          }
          return null;
        };
    Thread.ofPlatform().daemon().start(new FutureTask<>(once));
  }

  private SSLContext tls() throws IOException {
    return Trust.issuedBy(key.publicKey()).context(TestCertificates.credential(key, key));
  }

  public static HttpHandler answering(int status, String body) {
    return (HttpExchange exchange) -> {
      try (exchange) {
        exchange.sendResponseHeaders(status, body.length());
        exchange.getResponseBody().write(body.getBytes(UTF_8));
      }
    };
  }

  public URI url() {
    return URI.create("https://localhost:" + port);
  }

  public Connection connect() throws IOException {
    return connect(key, key, List.of(url()));
  }

  public static Connection connect(Signer pinned, Signer issuer, List<URI> urls)
      throws IOException {
    var credential = TestCertificates.credential(ClientKey.generate(), issuer);
    return new Connection("it", urls, Fingerprint.of(pinned.publicKey()), credential);
  }

  @Override
  public void close() {
    if (server != null) {
      server.stop(0);
    }
  }
}
