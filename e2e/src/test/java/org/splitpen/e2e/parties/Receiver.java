package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.splitpen.api.Json;
import tools.jackson.databind.JsonNode;

/** A webhook on loopback, which answers each post when and how the test says. */
final class Receiver implements AutoCloseable {
  private final BlockingQueue<Post> posts = new LinkedBlockingQueue<>();
  private final HttpServer server;

  record Post(JsonNode body, HttpExchange exchange) {
    String field(String name) {
      return body.required(name).asString();
    }

    Headers headers() {
      return exchange.getRequestHeaders();
    }

    Post answer(int status) throws IOException {
      exchange.sendResponseHeaders(status, -1);
      exchange.close();
      return this;
    }
  }

  Receiver() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        it -> posts.add(new Post(Json.MAPPER.readTree(it.getRequestBody().readAllBytes()), it)));
    server.start();
  }

  String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  Post next() throws InterruptedException {
    Post post = posts.poll(30, TimeUnit.SECONDS);
    assertThat(post).as("a post to the webhook").isNotNull();
    return post;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
