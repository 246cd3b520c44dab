package org.splitpen.api.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.splitpen.api.TlsParty.answering;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.api.Json;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.TlsParty;

/** A party that misbehaves. The timeout is there for a call that never ends. */
@Timeout(60)
class ConnectionTest {
  private static final Duration LONG = Duration.ofMinutes(5);
  private static final Duration SHORT = Duration.ofSeconds(2);

  @AutoClose private final TlsParty party = new TlsParty();

  @Test
  void aRefusalArrivesAsItsProblem() throws IOException {
    var document =
        new Problem(ProblemType.WRONG_PIN, "the PIN is wrong", "retype it").toDocument("a", "1");
    party.serve(answering(403, Json.MAPPER.writeValueAsString(document)));

    assertThat(failure(0, LONG).type()).isEqualTo(ProblemType.WRONG_PIN);
  }

  @Test
  void anErrorPageIsNotRepeated() throws IOException {
    party.serve(answering(502, "<html>"));

    assertThat(failure(0, LONG)).hasMessageEndingWith("HTTP status 502 without a reason");
  }

  /** A length of 0 makes the answer chunked. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1 << 20})
  void anAnswerPastItsLimitIsDropped(int statedLength) throws IOException {
    party.serve(exchange -> {
      try (exchange) {
        exchange.sendResponseHeaders(200, statedLength);
        exchange.getResponseBody().write(new byte[1 << 20]);
      }
    });

    assertThat(failure(0, LONG)).hasMessageEndingWith("the connection broke");
  }

  @Test
  void aBodyThatNeverComesEndsAtTheDeadline() throws IOException {
    party.serve(exchange -> exchange.sendResponseHeaders(200, 10));

    assertThat(failure(0, SHORT)).hasMessageEndingWith("it did not answer in time");
  }

  @Test
  void aRequestThatIsNeverReadEndsAtTheDeadline() throws IOException {
    party.serve(_ -> {});

    assertThat(failure(64 << 20, SHORT)).hasMessageEndingWith("it did not answer in time");
  }

  @Test
  void oneConnectionServesUntilThePartyRestartsWhichCostsNoCall() throws IOException {
    party.serve(answering(200, "old"));
    try (Connection connection = party.connect()) {
      assertThat(post(connection)).isEqualTo("old").isEqualTo(post(connection));
      assertThat(Set.copyOf(party.requests)).hasSize(1);

      party.serve(answering(200, "new"));

      assertThat(post(connection)).isEqualTo("new");
    }
  }

  @Test
  void closingEndsACallThatWaitsAndRefusesTheNext() throws IOException {
    party.serve(_ -> {});
    Connection connection = party.connect();
    party.serve(_ -> connection.close());

    assertThatThrownBy(() -> post(connection)).hasMessageEndingWith("the connection broke");
    assertThatThrownBy(() -> post(connection)).isInstanceOf(Problem.class);
    assertThat(party.requests).hasSize(1);
  }

  @Test
  void anInterruptEndsACallAndStaysSet() throws IOException {
    Thread caller = Thread.currentThread();
    party.serve(_ -> caller.interrupt());

    assertThat(failure(0, LONG).type()).isEqualTo(ProblemType.PARTY_UNREACHABLE);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aPortThatNeverShakesHandsIsPassedOverOrNamed() throws IOException {
    party.serve(answering(200, "hello"));
    try (var silent = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
      URI url = URI.create("https://localhost:" + silent.getLocalPort());
      try (var both = TlsParty.connect(party.key, party.key, List.of(url, party.url()));
          var alone = TlsParty.connect(party.key, party.key, List.of(url))) {
        assertThat(post(both)).isEqualTo("hello");
        assertThatThrownBy(() -> post(alone)).hasMessageEndingWith("it did not answer in time");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HTTP/1.1 000 x\r\n\r\n",
        "HTTP/1.-1 200 OK\r\n\r\n",
        "HTTP/1.1 200 OK\r\n",
        "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhell"
      })
  void anAnswerThatIsNotWholeHttpIsAFailureOfTransport(String answer) throws IOException {
    party.answerOnce(answer);

    assertThat(failure(0, LONG)).hasMessageEndingWith("the connection broke");
  }

  @Test
  void onlyAGetIsSentAgainWhenAnOldConnectionBreaks() throws IOException {
    party.serve(exchange -> {
      if (party.requests.size() % 2 == 0) {
        throw new IOException("hangs up");
      }
      answering(200, "hello").handle(exchange);
    });
    try (Connection connection = party.connect()) {
      post(connection);

      assertThat(connection.json("GET", "/", null, Call.within(LONG))).hasSize(5);
      assertThatThrownBy(() -> post(connection)).isInstanceOf(Problem.class);
      assertThat(party.requests).hasSize(4);
    }
  }

  @ParameterizedTest
  @CsvSource({"/v1/keys/k/signatures, 2", "/v1/keys/k/card/signatures, 1"})
  void aSignatureThatBreaksOffGoesToTheNextReplicaUnlessItIsACards(String path, int sent)
      throws IOException {
    party.serve(_ -> {
      throw new IOException("hangs up");
    });
    try (var both = TlsParty.connect(party.key, party.key, List.of(party.url(), party.url()))) {
      assertThatThrownBy(() -> both.json("POST", path, null, Call.within(LONG)))
          .isInstanceOf(Problem.class);
      assertThat(party.requests).hasSize(sent);
    }
  }

  @Test
  void aCallThatIsOverSendsNothingAndKeepsTheConnection() throws IOException {
    party.serve(answering(200, "hello"));
    try (Connection connection = party.connect()) {
      post(connection);

      assertThatThrownBy(() -> connection.binary("/", new byte[0], 9, Call.within(Duration.ZERO)))
          .hasMessageEndingWith("it did not answer in time");

      post(connection);
      assertThat(party.requests).hasSize(2).containsOnly(party.requests.getFirst());
    }
  }

  private static String post(Connection connection) {
    return new String(connection.binary("/", new byte[0], 100, Call.within(LONG)), UTF_8);
  }

  private Problem failure(int requestBytes, Duration deadline) throws IOException {
    try (Connection connection = party.connect()) {
      return catchThrowableOfType(
          Problem.class,
          () -> connection.binary("/", new byte[requestBytes], 100, Call.within(deadline)));
    }
  }
}
