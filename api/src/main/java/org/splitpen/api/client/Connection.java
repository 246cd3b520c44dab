package org.splitpen.api.client;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Json;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Version;
import org.splitpen.api.replicas.ReplicaView;
import org.splitpen.api.tls.Credential;
import org.splitpen.api.tls.Trust;
import tools.jackson.core.JacksonException;

/** HTTPS to one party, known by its fingerprint. Every call ends by its deadline. */
public final class Connection implements AutoCloseable {
  private static final int LARGEST_JSON = 32 << 20;
  private static final int LARGEST_FROM_A_PEER = 8 << 20;
  private static final int LARGEST_PROBLEM = 16 << 10;
  private static final Pattern VERSION = Pattern.compile("[\\w.+-]{1,32}");
  private static final Set<ProblemType> MISUNDERSTANDINGS =
      Set.of(
          ProblemType.BAD_REQUEST,
          ProblemType.UNKNOWN_ROUTE,
          ProblemType.WRONG_METHOD,
          ProblemType.OUT_OF_STEP,
          ProblemType.INTERNAL);

  private final String party;
  private final Failover failover;
  private final Lines lines;
  private final int largestJson;
  private volatile String theirVersion = Version.CURRENT;

  /** {@code party} names the other end in messages; {@code urls} are those of its replicas. */
  public Connection(String party, List<URI> urls, String fingerprint, @Nullable Credential own) {
    this(party, urls, fingerprint, own, LARGEST_JSON);
  }

  /** To a party of another trust domain, whose answers must not be able to fill our memory. */
  public static Connection toPeer(
      String party, URI url, String fingerprint, @Nullable Credential own) {
    return new Connection(party, List.of(url), fingerprint, own, LARGEST_FROM_A_PEER);
  }

  private Connection(
      String party, List<URI> urls, String fingerprint, @Nullable Credential own, int largestJson) {
    this.largestJson = largestJson;
    this.party = party;
    this.failover = new Failover(party, urls, this::askIfReady);
    this.lines = new Lines(Trust.pinned(fingerprint).context(own).getSocketFactory());
  }

  public <T> T json(String method, String path, @Nullable Object body, Class<T> type, Call call) {
    return decode(json(method, path, body, largestJson, call), type);
  }

  /** For a route that many ask at once, and whose answer is a few lines. */
  public <T> T brief(String method, String path, @Nullable Object body, Class<T> type, Call call) {
    return decode(json(method, path, body, LARGEST_PROBLEM, call), type);
  }

  private <T> T decode(byte[] reply, Class<T> type) {
    try {
      T value = Json.MAPPER.readValue(reply, type);
      if (value == null) {
        throw withVersions(unreadable("it is empty"));
      }
      return value;
    } catch (JacksonException e) {
      throw withVersions(unreadable(Json.describe(e)));
    }
  }

  public byte[] json(String method, String path, @Nullable Object body, Call call) {
    return json(method, path, body, largestJson, call);
  }

  public byte[] json(
      String method, String path, @Nullable Object body, int maxReplyBytes, Call call) {
    byte[] bytes = body == null ? new byte[0] : Json.MAPPER.writeValueAsBytes(body);
    if (bytes.length > Limits.REQUEST_BYTES) {
      throw new Problem(
          ProblemType.TOO_LARGE, "the request is larger than the limit of 1 MiB", "send less");
    }
    return send(method, path, "application/json", Map.of(), bytes, maxReplyBytes, call);
  }

  /** Sends one protocol message, and reads at most {@code maxReplyBytes} in answer. */
  public byte[] binary(String path, byte[] message, int maxReplyBytes, Call call) {
    return binary(path, Map.of(), message, maxReplyBytes, call);
  }

  public byte[] binary(
      String path, Map<String, String> headers, byte[] message, int maxReplyBytes, Call call) {
    return send("POST", path, "application/octet-stream", headers, message, maxReplyBytes, call);
  }

  private byte[] send(
      String method,
      String path,
      String type,
      Map<String, String> headers,
      byte[] body,
      int maxReplyBytes,
      Call call) {
    // Each arrival of a card's request spends one of its few presignatures.
    boolean repeatable =
        method.equals("GET")
            || (path.endsWith("/signatures") && !path.endsWith("/card/signatures"));
    return failover.send(
        repeatable,
        call,
        (url, part) -> {
          ClassicHttpRequest request = requestTo(url, method, path, call);
          request.addHeader("Content-Type", type);
          request.addHeader("Content-Length", body.length);
          request.setEntity(new ByteArrayEntity(body, null));
          headers.forEach(request::addHeader);
          return exchange(url, request, maxReplyBytes, part);
        });
  }

  private byte[] askIfReady(URI url, Call call) throws IOException {
    return exchange(url, requestTo(url, "GET", ReplicaView.READY, call), 0, call);
  }

  private static ClassicHttpRequest requestTo(URI url, String method, String path, Call call) {
    var request = new BasicClassicHttpRequest(method, null, null, URI.create(path).toASCIIString());
    request.addHeader("Host", url.getRawAuthority());
    request.addHeader(Call.HEADER, call.requestId());
    return request;
  }

  private byte[] exchange(URI url, ClassicHttpRequest request, int maxReplyBytes, Call call)
      throws IOException {
    Line.Reply reply = lines.exchange(url, request, Math.max(maxReplyBytes, LARGEST_PROBLEM), call);
    String version = reply.version();
    if (version != null && VERSION.matcher(version).matches()) {
      theirVersion = version;
    }
    if (reply.status() / 100 != 2) {
      throw withVersions(problemIn(reply));
    }
    return reply.body();
  }

  private Problem problemIn(Line.Reply reply) {
    try {
      var document = Json.MAPPER.readValue(reply.body(), Problem.Document.class);
      if (document == null) {
        return unreadable("it is empty");
      }
      // A problem that names a party is one that was told to us, and not found here.
      return document.toProblem().at(requireNonNullElse(document.party(), party));
    } catch (JacksonException e) {
      return unreadable("HTTP status " + reply.status() + " without a reason");
    }
  }

  private Problem withVersions(Problem problem) {
    String theirs = theirVersion;
    return theirs.equals(Version.CURRENT) || !MISUNDERSTANDINGS.contains(problem.type())
        ? problem
        : problem.adding(
            " (%s runs Splitpen %s, and its caller %s)".formatted(party, theirs, Version.CURRENT));
  }

  private Problem unreadable(String reason) {
    return new Problem(
        ProblemType.INTERNAL,
        "cannot read the answer of %s: %s".formatted(party, reason),
        "check that both ends run the same version of Splitpen, and read its log");
  }

  @Override
  public void close() {
    lines.close();
  }
}
