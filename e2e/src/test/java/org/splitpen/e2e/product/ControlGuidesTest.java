package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.splitpen.api.PartyRole.COORDINATOR;
import static org.splitpen.api.PartyRole.COSIGNER;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.approvals.RequestClient;
import tools.jackson.databind.JsonNode;

/** The pages on policies, approvals and compromise, as they are written. */
@ExtendWith(SharedPair.class)
class ControlGuidesTest {
  private static final String RELEASES = "docs/guides/releases.md";
  private static final String COMPROMISE = "docs/runbooks/compromise.md";

  private static Shell atTheCosigner(Shell shell) {
    return shell.with("SPLITPEN_PROFILE", shell.environment().get("SPLITPEN_COSIGNER_PROFILE"));
  }

  @Test
  void jarsignerWaitsUntilTwoApproversAgree(Pair pair, @TempDir Path stick) throws Exception {
    Shell coordinator = pair.shell();
    Shell cosigner = Site.rehearsing(atTheCosigner(pair.shell()));
    Shell builder = Jdk.onThePathOf(pair.otherMachine());
    var guide =
        new Guide(pair::otherMachine)
            .with("the coordinator", coordinator)
            .with("the cosigner", cosigner)
            .with("the build machine", script -> Guide.type(builder, "exec 2>&1\n" + script))
            .replacing("/media/stick", stick.toString());
    guide.follow(RELEASES, "A key");
    for (String name : List.of("Cy", "Bo", "Ana")) {
      Shell laptop = pair.otherMachine();
      guide.with("Ana's laptop", laptop).with(name + "'s laptop", laptop);
      guide.replacing("invite ana", "invite " + name.toLowerCase(Locale.ROOT));
      guide.follow(RELEASES, "The approvers");
    }
    guide.follow(RELEASES, "The policy");

    assertThat(whileTwoApprove(pair, guide, "Sign"))
        .containsSubsequence("waits for approval", "of ana, bo, cy", "jar signed");
    assertThat(guide.follow(RELEASES, "Check")).contains("jar verified", "approved by ana, bo");
    String last = "splitpen audit list --key releases --action sign --last 1";
    JsonNode here = coordinator.json(last).get(0);
    JsonNode there = cosigner.json(last).get(0);
    for (String field : List.of("outcome", "client", "digest", "bid", "i")) {
      assertThat(there.required(field)).isEqualTo(here.required(field));
    }
    assertThat(there.get("outcome").asString()).isEqualTo("allowed");

    assertThat(whileTwoApprove(pair, guide, "A release of many"))
        .doesNotContain("waits for approval");
    assertThat(builder.ok("jarsigner -verify tools.jar")).contains("jar verified");
    coordinator
        .run("splitpen sign releases /dev/null --out sig")
        .fails(3, "at the cosigner", "rule \"clients\"");
  }

  private static String whileTwoApprove(Pair pair, Guide guide, String section) throws Exception {
    var build = new FutureTask<>(() -> guide.follow(RELEASES, section));
    Thread.ofPlatform().start(build);
    var waiting =
        await()
            .atMost(Duration.ofMinutes(1))
            .until(
                () -> pair.ask(COSIGNER, party -> new RequestClient(party).list(false)),
                requests -> !requests.isEmpty() || build.isDone());
    assertThat(build.isDone() ? build.get() : null).as("signed without approval").isNull();
    guide.replacing("approve ID", "approve " + waiting.getFirst().id()).follow(RELEASES, "Approve");
    return build.get();
  }

  @Test
  void theModulesLineNamesTheRuleAndTheParty(Pair pair) {
    Shell keyed = pair.shellWithKey("P-256");
    atTheCosigner(keyed).ok("echo 'rate: 1/day' > policy; splitpen policy set $KEY policy");
    Openssl.assertSigns(keyed);
    Openssl.assertSignsNothing(keyed, "at the cosigner", "rule \"rate\"");
  }

  @Tag("slow")
  @Test
  void policy(Pair pair) throws IOException {
    assertThat(new Guide(pair::shell).follow("docs/policy.md"))
        .endsWith("rate: 100/min\nhours: Mon-Fri 08:00-18:00 Europe/Prague\n");
  }

  @Tag("slow")
  @Test
  void eachStepAfterACompromiseStopsTheSigningAndShowsWhatWasSigned() throws IOException {
    try (var pair = new Pair()) {
      pair.up();
      Shell coordinator = Site.rehearsing(pair.shell());
      Shell cosigner = atTheCosigner(coordinator);
      var guide =
          new Guide(pair::otherMachine)
              .with("the coordinator", coordinator::ok)
              .with("the cosigner", cosigner::ok);
      String sign = "splitpen sign app app.tar --out sig";
      coordinator.ok(
          """
          splitpen key create app; echo build > app.tar
          splitpen join "$(splitpen invite build-1 --role signer --key app)" --profile b.profile
          splitpen sign app app.tar --out sig --profile b.profile
          """);
      cosigner.ok("splitpen client trust build-1 b.identity.json");

      assertThat(guide.follow(COMPROMISE, "A client")).contains("build-1", "allowed");
      coordinator.run(sign + " --profile b.profile").fails(3, "revoked");

      assertThat(guide.follow(COMPROMISE, "The cosigner")).contains("build-1");
      coordinator.run(sign).fails(3, "disabled");
      coordinator.ok("splitpen key enable --all; " + sign);

      assertThat(guide.follow(COMPROMISE, "The coordinator")).contains("build-1");
      assertThat(coordinator.run(sign).status()).isEqualTo(3);
      assertThat(pair.ask(COORDINATOR, party -> party.keys()).getFirst().enabled()).isTrue();
      assertThat(guide.follow(COMPROMISE, "Comparing")).contains("coordinator", "cosigner");
    }
  }
}
