package org.splitpen.e2e.parties;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.splitpen.api.Json;
import org.splitpen.api.Problem;
import org.splitpen.api.Version;
import org.springframework.web.util.ContentCachingResponseWrapper;

/** Stands in front of a party, inside its TLS, to lose or alter protocol messages. */
final class Wire implements Filter {
  interface Tampering {
    byte[] alter(String path, byte[] message);
  }

  private static final Tampering NONE = (_, message) -> message;

  volatile Tampering requests = NONE;
  volatile Tampering replies = NONE;
  volatile Predicate<String> delivers = _ -> true;
  volatile Problem answer;

  /** If not, a body reaches the party as it is sent. */
  volatile boolean reads = true;

  volatile String version = Version.CURRENT;

  /** No request to any route is taken until this is done. */
  volatile CompletableFuture<Void> silence = CompletableFuture.completedFuture(null);

  void mend() {
    silence.complete(null);
    requests = NONE;
    replies = NONE;
    delivers = _ -> true;
    answer = null;
    reads = true;
    version = Version.CURRENT;
  }

  static byte[] lastBitFlipped(byte[] message) {
    byte[] altered = message.clone();
    altered[altered.length - 1] ^= 1;
    return altered;
  }

  @Override
  public void doFilter(ServletRequest in, ServletResponse out, FilterChain chain)
      throws IOException, ServletException {
    silence.join();
    var request = (HttpServletRequest) in;
    var response = (HttpServletResponse) out;
    String path = request.getRequestURI();
    if (!reads || !path.matches(".*/(runs/|links/|imports|checkpoints|console/).*")) {
      chain.doFilter(in, out);
      return;
    }
    byte[] message = requests.alter(path, in.getInputStream().readAllBytes());
    String action = path.substring(path.lastIndexOf('/') + 1);
    if (answer != null) {
      response.setHeader(Version.HEADER, version);
      response.setStatus(answer.type().status());
      out.getOutputStream()
          .write(
              Json.MAPPER.writeValueAsBytes(
                  new Problem.Document(
                      answer.type().uri(), "", 403, answer.detail(), answer.next(), null, null)));
      return;
    }
    if (!delivers.test(action + " request")) {
      breakOff(response);
      return;
    }
    var reply = new ContentCachingResponseWrapper(response);
    chain.doFilter(withBody(request, message), reply);
    if (!delivers.test(action + " reply")) {
      breakOff(response);
      return;
    }
    byte[] bytes = reply.getContentAsByteArray();
    boolean isAnswer = response.getStatus() == 200 || response.getStatus() == 201;
    out.getOutputStream().write(isAnswer ? replies.alter(path, bytes) : bytes);
  }

  /** Promises a body and closes the connection, as a party does that dies while it answers. */
  private static void breakOff(HttpServletResponse response) throws IOException {
    response.setContentLength(1);
    response.setHeader("Connection", "close");
    response.flushBuffer();
  }

  private static HttpServletRequest withBody(HttpServletRequest request, byte[] body) {
    var bytes = new ByteArrayInputStream(body);
    return new HttpServletRequestWrapper(request) {
      @Override
      public long getContentLengthLong() {
        return body.length;
      }

      @Override
      public ServletInputStream getInputStream() {
        return new ServletInputStream() {
          @Override
          public int read() {
            return bytes.read();
          }

          @Override
          public int read(byte[] into, int offset, int length) {
            return bytes.read(into, offset, length);
          }

          @Override
          public boolean isFinished() {
            return bytes.available() == 0;
          }

          @Override
          public boolean isReady() {
            return true;
          }

          @Override
          public void setReadListener(ReadListener listener) {
            throw new UnsupportedOperationException();
          }
        };
      }
    };
  }
}
