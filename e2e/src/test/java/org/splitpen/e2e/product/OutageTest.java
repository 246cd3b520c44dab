package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.splitpen.api.PartyRole.COORDINATOR;
import static org.splitpen.api.PartyRole.COSIGNER;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.Json;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.client.PartyClient;

/** Nothing signs without both parties and their HSMs, and service resumes unaided. */
@ExtendWith(SharedPair.class)
class OutageTest {
  private static final Duration RECOVERY = Duration.ofMinutes(1);

  private static Pair pair;
  private static Shell shell;

  @BeforeAll
  static void makeKey(Pair shared) {
    pair = shared;
    shell = pair.shellWithKey("P-256");
  }

  @BeforeEach
  void warmThePool() {
    for (int i = 0; i < 5; i++) {
      Openssl.assertSigns(shell);
    }
  }

  @AfterEach
  void startWhatIsDown() {
    pair.up();
  }

  @Test
  void withTheCosignerStoppedNothingSignsAndNoKeyIsMade() {
    shell.ok("splitpen dev stop cosigner --dir \"$PAIR\"");
    Openssl.assertSignsNothing(shell, "cannot reach the cosigner");
    shell
        .run("rm -f sig; splitpen sign $KEY message --out sig")
        .fails(4, "cannot reach the cosigner");
    assertThat(shell.file("sig")).doesNotExist();
    shell.run("splitpen key create alone").fails(4, "cannot reach the cosigner");
    shell.run("splitpen status > status").fails(4, "cosigner");
    assertThat(shell.file("status")).content().contains("unreachable");

    shell.ok("splitpen dev start cosigner --dir \"$PAIR\"");
    Openssl.assertSigns(shell);
    shell.ok("splitpen status; splitpen key create alone");
  }

  @Test
  void withTheCoordinatorsHsmDeletedNothingSigns() throws IOException {
    assertSigningNeedsTheHsmOf(COORDINATOR);
  }

  @Test
  @Tag("slow")
  void withTheCosignersHsmDeletedNothingSigns() throws IOException {
    assertSigningNeedsTheHsmOf(COSIGNER);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void nginxOutlivesTheKillingOfEitherParty(PartyRole role) throws IOException {
    try (var nginx = new Nginx(shell)) {
      Set<String> workers = nginx.meetWorkers(Set.of(), "");
      kill(role);
      assertThat(nginx.get("").status()).isOne();
      shell.ok("splitpen dev start $1 --dir \"$PAIR\"", role);
      assertThat(nginx.meetWorkers(Set.of(), "")).isEqualTo(workers);
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void unprivilegedWorkersSignAgainEvenIfTheyStartedInTheOutage(PartyRole role) throws IOException {
    assumeTrue(shell.ok("id -u").equals("0\n"), "only root's nginx changes its workers' user");
    Shell web =
        pair.enrol(Nginx.certified(shell), "--role signer --key $KEY --pin-file \"$PAIR/pin\"");
    shell.ok("splitpen cert import $KEY site.crt");
    web.ok("splitpen setup nginx $KEY --dir www");
    web = web.with("OPENSSL_CONF", web.file("www/openssl.cnf"));

    try (var nginx = new Nginx(web, "include www/certificate.conf;")) {
      Set<String> first = nginx.meetWorkers(Set.of(), "");
      assertThat(nginx.master().info().user()).contains("root");
      assertThat(nginx.master().children())
          .hasSize(2)
          .allSatisfy(worker -> assertThat(worker.info().user()).get().isNotEqualTo("root"));

      kill(role);
      assertThat(nginx.get("").status()).isOne();
      assertThat(web.file("error.log")).content().containsPattern("splitpen: .*" + role);
      shell.ok("splitpen dev start $1 --dir \"$PAIR\"", role);
      assertThat(nginx.meetWorkers(Set.of(), "")).isEqualTo(first);

      kill(role);
      nginx.reload();
      Set<String> second =
          await()
              .atMost(RECOVERY)
              .until(nginx::workers, it -> it.size() == 2 && Collections.disjoint(it, first));
      for (int i = 0; i < 8; i++) {
        assertThat(nginx.get("").status()).isOne();
      }
      shell.ok("splitpen dev start $1 --dir \"$PAIR\"", role);
      assertThat(nginx.meetWorkers(Set.of(), "")).isEqualTo(second);
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void aKillUnderLoadLosesNoRecordAndSpendsNoPresignatureTwice(PartyRole role) throws Exception {
    String key =
        pair.ask(COORDINATOR, it -> it.keyNamed(shell.environment().get("KEY"))).get().id();
    var signed = ConcurrentHashMap.<String>newKeySet();
    var done = new AtomicBoolean();
    try (var pool = Executors.newFixedThreadPool(3)) {
      var signers =
          IntStream.range(0, 3)
              .mapToObj(_ -> pool.submit(() -> signUntil(done, key, signed)))
              .toList();
      try {
        for (int round = 0; round < 3; round++) {
          int goal = signed.size() + 100;
          await().atMost(RECOVERY).until(() -> signed.size() > goal);
          kill(role);
          shell.ok("splitpen dev start $1 --dir \"$PAIR\"", role);
        }
      } finally {
        done.set(true);
      }
      for (var signer : signers) {
        signer.get();
      }
    }
    for (String profile : List.of("$SPLITPEN_PROFILE", "$SPLITPEN_COSIGNER_PROFILE")) {
      var log = shell.json("splitpen audit list --key $KEY --profile \"" + profile + "\"");
      var records =
          Stream.of(Json.MAPPER.treeToValue(log, AuditRecord[].class))
              .filter(it -> it.outcome().equals("allowed"))
              .toList();
      assertThat(records)
          .allMatch(AuditRecord::matchesItsHash)
          .extracting(AuditRecord::digest)
          .containsAll(signed);
      assertThat(records).extracting(it -> it.bid() + "/" + it.i()).doesNotHaveDuplicates();
    }
  }

  /** A limit on the size of its files stands in for the full disk, since it needs no mount. */
  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void aPartyThatCannotWriteSignsNothingAndResumesUnaided(PartyRole role) throws IOException {
    // Its own, since the logs then disagree, and other tests verify the shared pair's.
    try (var own = new Pair()) {
      own.up();
      Shell keyed = own.shellWithKey("P-256");
      String limit = "prlimit --pid \"$(cat \"$PAIR/$1.pid\")\" --fsize=$2:";
      keyed.ok(limit, role, 0);
      Openssl.assertSignsNothing(keyed, "database");
      keyed.ok(limit, role, "unlimited");

      await().atMost(RECOVERY).untilAsserted(() -> Openssl.assertSigns(keyed));
    }
  }

  @Test
  @Tag("slow")
  void aPidFileThatNamesAnotherProcessIsIgnored() throws IOException {
    shell.ok("splitpen dev down --dir \"$PAIR\"");
    Process other = new ProcessBuilder("sleep", "300").start();
    try {
      Files.writeString(pair.file("cosigner.pid"), other.pid() + "\n");
      shell.ok("splitpen dev down --dir \"$PAIR\"");
      Files.writeString(pair.file("cosigner.pid"), other.pid() + "\n");
      pair.up();
      assertThat(other.isAlive()).isTrue();
      Openssl.assertSigns(shell);
    } finally {
      other.destroy();
    }
  }

  private static void assertSigningNeedsTheHsmOf(PartyRole role) throws IOException {
    Path hsm = pair.file(role + "/hsm");
    // nginx keeps its connections open, so no new TLS handshake gives the loss away.
    try (var nginx = new Nginx(shell)) {
      nginx.meetWorkers(Set.of(), "");
      shell.ok("cp -a \"$1\" saved-hsm; rm -r \"$1\"", hsm);
      try {
        // A party notices within about two seconds.
        shell.ok("sleep 3");
        assertThat(nginx.get("").status()).isOne();
        assertThat(shell.file("error.log")).content().contains("HSM");
        Openssl.assertSignsNothing(shell, role.toString());
      } finally {
        shell.ok("mv saved-hsm \"$1\"", hsm);
      }
      await().atMost(RECOVERY).untilAsserted(() -> nginx.get("").succeeds());
    }
    await().atMost(RECOVERY).untilAsserted(() -> Openssl.assertSigns(shell));
  }

  private static void kill(PartyRole role) {
    shell.ok(
        """
        pid=$(cat "$PAIR/$1.pid")
        kill -9 "$pid"
        while [[ -e /proc/$pid/cwd ]]; do sleep 0.02; done
        """,
        role);
  }

  private static void signUntil(AtomicBoolean done, String key, Set<String> signed) {
    try (var party = new PartyClient(pair.administrator(COORDINATOR))) {
      while (!done.get()) {
        byte[] digest = new byte[32];
        ThreadLocalRandom.current().nextBytes(digest);
        try {
          party.sign(key, digest, shell.environment().get("SPLITPEN_PIN"));
          signed.add(HexFormat.of().formatHex(digest));
        } catch (Problem problem) {
          assertThat(problem.type()).as(problem.detail()).isEqualTo(ProblemType.PARTY_UNREACHABLE);
          LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
      }
    }
  }
}
