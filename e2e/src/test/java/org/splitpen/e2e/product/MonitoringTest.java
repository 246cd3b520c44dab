package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;
import static org.splitpen.api.PartyRole.COORDINATOR;
import static org.splitpen.api.PartyRole.COSIGNER;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.splitpen.api.Json;
import org.splitpen.api.PartyRole;
import org.splitpen.api.keys.NewKey;
import org.splitpen.store.folder.PartyFolder;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedPair.class)
class MonitoringTest {
  private static final String SIGNATURES = "splitpen_signature_duration_seconds_count";
  private static Pair pair;
  private static Shell shell;

  @BeforeAll
  static void makeKey(Pair shared) {
    pair = shared;
    shell = pair.shellWithKey("P-256");
  }

  private static String get(PartyRole role, String path) {
    return get(pair, role, path);
  }

  private static String get(Pair of, PartyRole role, String path) {
    String address = PartyFolder.at(of.file(role.toString())).config().monitorListen();
    return shell.ok("curl -sS -w '# %{http_code}\\n' \"http://$1$2\"", address, path);
  }

  private static double read(PartyRole role, String series) {
    return read(pair, role, series);
  }

  private static double read(Pair of, PartyRole role, String series) {
    return get(of, role, "/metrics")
        .lines()
        .filter(line -> line.startsWith(series + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> found(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(it -> it.group(1)).toList();
  }

  private static String file(String name) throws IOException {
    return Files.readString(Shell.PROJECT.resolve(name));
  }

  @Test
  void signaturesAndRefusalsAreCountedAtBothParties() {
    String refusals = "splitpen_requests_total{action=\"sign\",result=\"key-disabled\"}";
    double here = read(COORDINATOR, SIGNATURES);
    double there = read(COSIGNER, SIGNATURES);
    double refused = read(COORDINATOR, refusals);

    shell.ok("splitpen sign $KEY message --out sig");
    assertThat(read(COORDINATOR, "splitpen_presignatures")).isPositive();
    shell.ok("splitpen key disable $KEY");
    shell.run("splitpen sign $KEY message --out sig").fails(3, "disabled");
    shell.ok("splitpen key enable $KEY");

    assertThat(read(COORDINATOR, SIGNATURES)).isEqualTo(here + 1);
    assertThat(read(COSIGNER, SIGNATURES)).isEqualTo(there + 1);
    assertThat(read(COORDINATOR, refusals)).isEqualTo(refused + 1);
    assertThat(read(COORDINATOR, "splitpen_peer_up{peer=\"cosigner\"}")).isOne();
    assertThat(read(COORDINATOR, "splitpen_keys_without_backup")).isPositive();
    assertThat(get(COORDINATOR, "/ready")).isEqualTo("ready\n# 200\n");
    assertThat(get(COORDINATOR, "/v1/keys")).endsWith("# 404\n");
  }

  @Test
  void theBuiltServersUseTheNativeKernelWhereTheProcessorCanRunIt() throws IOException {
    boolean can = Files.readString(Path.of("/proc/cpuinfo")).contains("avx512ifma");

    for (PartyRole role : PartyRole.values()) {
      assertThat(pair.file(role + ".log"))
          .content()
          .contains("presigning uses the %s kernel".formatted(can ? "native" : "Java"));
    }
  }

  @Test
  @Tag("slow")
  void aNewKeyGetsNoLinkOnce128AreOpenAndStillSigns() throws IOException {
    try (var own = new Pair()) {
      own.up();
      own.ask(
          COORDINATOR,
          admin ->
              IntStream.range(0, 130)
                  .mapToObj(i -> admin.createKey(new NewKey("k" + i, null, null, null, null)))
                  .toList());
      assertThat(read(own, COORDINATOR, "splitpen_links")).isEqualTo(128);

      own.shell().ok("echo hello > message; splitpen sign k129 message --out sig");

      assertThat(read(own, COORDINATOR, "splitpen_links")).isEqualTo(129);
    }
  }

  @Test
  void theManualHasEveryMetricAndARemedyForEveryAlert() throws IOException {
    String page = file("docs/monitoring.md");
    String rules = file("ops/alerts.yml");

    assertThat(found("(?m)^\\| `(splitpen_\\w+)`", page))
        .containsAll(found("# TYPE (splitpen_\\w+)", get(COORDINATOR, "/metrics")))
        .containsAll(found("(splitpen_\\w+)", rules.replace("_bucket", "")));
    assertThat(found("(?m)^\\| `(Splitpen\\w+)`", page)).isEqualTo(found("alert: (\\w+)", rules));
  }

  @Test
  @Tag("slow")
  void promtoolTakesTheRulesAndTheMetricsWhateverAKeyIsCalled() throws IOException {
    Shell odd = pair.shell().with("KEY", "a \"b\" \\ {c}");
    odd.ok(
        """
        splitpen key create "$KEY"
        splitpen key uri "$KEY" --pem > key.pem
        openssl req -x509 -key key.pem -subj /CN=a -days 3 -out a.crt
        splitpen cert import "$KEY" a.crt
        """);
    Files.writeString(shell.file("metrics"), get(COORDINATOR, "/metrics"));

    shell.ok("promtool check metrics < metrics");
    shell.ok(
        "cd \"$1\"; promtool check rules alerts.yml; promtool test rules alerts.test.yml",
        Shell.PROJECT.resolve("ops"));
    assertThat(
            read(
                COORDINATOR,
                "splitpen_certificate_expiry_timestamp_seconds{key=\"a \\\"b\\\" \\\\ {c}\"}"))
        .isCloseTo((double) Instant.now().plus(Duration.ofDays(3)).getEpochSecond(), within(600.0));
  }

  @Test
  @Tag("slow")
  void withoutItsHsmAPartyIsLiveAndNotReady() {
    shell.ok("cp -a \"$PAIR/cosigner/hsm\" saved; rm -r \"$PAIR/cosigner/hsm\"");
    try {
      await().until(() -> get(COSIGNER, "/ready").equals("the HSM is unavailable\n# 503\n"));
      assertThat(get(COSIGNER, "/live")).endsWith("# 200\n");
      assertThat(read(COSIGNER, "splitpen_hsm_up")).isZero();
      assertThat(read(COORDINATOR, "splitpen_peer_up{peer=\"cosigner\"}")).isZero();
    } finally {
      shell.ok("mv saved \"$PAIR/cosigner/hsm\"");
    }
    await().atMost(Duration.ofMinutes(1)).until(() -> get(COSIGNER, "/ready").endsWith("# 200\n"));
  }

  @Test
  @Tag("slow")
  void oneRequestIdGoesFromTheModuleToBothPartiesJsonLogs() throws IOException {
    try (var own = new Pair()) {
      own.up();
      Shell keyed = own.shellWithKey("P-256");
      keyed.ok(
          """
          splitpen key disable $KEY --profile "$SPLITPEN_COSIGNER_PROFILE"
          splitpen dev down --dir "$PAIR"
          sed -i 's/^# log-format/log-format/' "$PAIR"/*/splitpen.yaml
          rm "$PAIR"/*.log
          splitpen dev up --dir "$PAIR"
          """);
      Result refused = keyed.run("openssl dgst -sha256 -sign key.pem -out sig message");
      String id = found("request ([0-9a-f]{16})", refused.err()).getFirst();

      for (PartyRole role : PartyRole.values()) {
        assertThat(Files.readAllLines(own.file(role + ".log")).stream().map(Json.MAPPER::readTree))
            .filteredOn((JsonNode line) -> line.path("request_id").asString("").equals(id))
            .anyMatch(line -> line.required("message").asString().contains("disabled"));
      }
    }
  }
}
