package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** That {@code splitpen bench} measures real work and cleans up, and not how fast that was. */
@Tag("slow")
@ExtendWith(SharedPair.class)
class BenchTest {
  private static final String BRIEFLY =
      "mkdir -p tmp; TMPDIR=$PWD/tmp splitpen bench --seconds 1 --callers 2 ";

  @Test
  void everySignatureThatItCountsIsOnRecordAndItsKeyIsDeleted(Pair pair) {
    Shell shell = pair.shell();
    JsonNode figures = shell.json(BRIEFLY);

    for (String figure :
        new String[] {
          "/e_micros",
          "/splitpen/alone/p50_micros",
          "/softhsm/together/signatures",
          "/handshakes_per_second/splitpen",
          "/handshakes_per_second/key_file",
          "/process_millis/splitpen"
        }) {
      assertThat(figures.at(figure).asDouble()).as(figure).isPositive();
    }
    String key = figures.path("key").asString();
    long counted =
        figures.at("/splitpen/alone/signatures").asLong()
            + figures.at("/splitpen/together/signatures").asLong();
    String recorded =
        shell.ok(
            "splitpen audit export --profile \"$SPLITPEN_COSIGNER_PROFILE\" | grep -F \"$1\" | grep -c '\"action\":\"sign\"'",
            key);
    assertThat(Long.parseLong(recorded.strip())).isGreaterThan(counted);
    assertThat(shell.ok("splitpen key show \"$1\"", key)).contains("to be deleted");
    assertThat(shell.file("tmp")).isEmptyDirectory();
    assertThat(Scratch.runningIn(shell.folder())).isEmpty();
  }

  @Test
  void aSignerMeasuresItsOwnKeyUntilThePolicyRefuses(Pair pair) {
    Shell admin = pair.shellWithKey("P-256");
    Shell signer = pair.enrol(admin, "--role signer --key \"$KEY\"");
    Result keyless = signer.run(BRIEFLY);
    assertThat(keyless.status()).isEqualTo(3);
    assertThat(keyless.err()).contains("splitpen bench KEY");
    assertThat(signer.run("splitpen bench --callers 0").err()).contains("1 to 64");

    admin.ok("echo 'rate: 5/day' > rules; splitpen policy set --yes \"$KEY\" rules");
    assertThat(signer.run(BRIEFLY + "\"$KEY\"").err()).contains("use up any rate", "--yes");
    Result refused = signer.run(BRIEFLY + "--yes \"$KEY\"");
    assertThat(refused.status()).isNotZero();
    assertThat(refused.err()).contains("warming the pool", "5/day is used up");
    assertThat(signer.file("tmp")).isEmptyDirectory();
  }
}
