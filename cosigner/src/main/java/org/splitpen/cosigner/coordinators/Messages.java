package org.splitpen.cosigner.coordinators;

import jakarta.servlet.http.HttpServletRequest;
import java.io.EOFException;
import java.io.IOException;
import java.util.stream.Stream;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.party.access.Bodies;
import org.splitpen.protocol.link.MemoryBudget;
import org.springframework.http.MediaType;

/** Protocol messages as request bodies. */
public final class Messages {
  public static final String TYPE = MediaType.APPLICATION_OCTET_STREAM_VALUE;

  private Messages() {}

  /** Sets memory aside for the body, which its sender may take its time over. */
  public static MemoryBudget.Lease lease(
      MemoryBudget budget, HttpServletRequest request, int limit) {
    return budget
        .tryLease(Math.clamp(request.getContentLengthLong(), 0, limit))
        .orElseThrow(() ->
            new Problem(
                ProblemType.OVERLOADED,
                "too many large messages are arriving at once",
                "try again"));
  }

  /** The whole body. One that breaks off fails here, and so is never held against its sender. */
  public static byte[] read(HttpServletRequest request, int limit) throws IOException {
    long length = request.getContentLengthLong();
    if (length < 0) {
      throw Problem.badRequest("a protocol message must state its length", "send Content-Length");
    }
    if (length > limit) {
      throw new Problem(
          ProblemType.TOO_LARGE,
          "the message has %d bytes, and this step needs at most %d".formatted(length, limit),
          "check that both parties run the same version of Splitpen");
    }
    byte[] message = new byte[(int) length];
    if (Bodies.read(request.getInputStream(), message, Call.within(Bodies.DEADLINE)) < length) {
      throw new EOFException();
    }
    return message;
  }

  public static <E extends Enum<E>> E action(Class<E> actions, String name) {
    return Stream.of(actions.getEnumConstants())
        .filter(action -> action.toString().equals(name))
        .findFirst()
        .orElseThrow(() ->
            new Problem(
                ProblemType.UNKNOWN_ROUTE,
                "there is no such action",
                "check that both parties run the same version of Splitpen"));
  }
}
