package org.splitpen.cli.doctor;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.certs.CertificateView;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyHealth;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.profile.Profile;
import org.splitpen.api.status.Status;
import org.splitpen.cli.certs.Expiry;
import org.splitpen.cli.shell.Quoting;
import org.splitpen.cli.status.StatusCommand;

/**
 * The steps that ask the coordinator, and through it the cosigner.
 *
 * @param answered by this machine's clock, when {@code status} came
 */
record Parties(Chart chart, PartyClient party, Status status, Instant answered) {
  /** Far above the 10 s that an answer may take. */
  private static final Duration MOST_SKEW = Duration.ofMinutes(5);

  static Parties reach(Chart chart, PartyClient party) {
    chart.at(Step.NETWORK);
    try {
      Status status = party.status();
      chart.pass(
          "%s answers, and is the pinned one; it runs version %s"
              .formatted(Profile.describe(status.role(), status.name()), status.version()));
      return new Parties(chart, party, status, Instant.now());
    } catch (Problem problem) {
      if (problem.type() == ProblemType.NOT_ENROLLED) {
        chart.pass("the coordinator answers, and is the pinned one");
        chart.at(Step.GRANT);
      }
      throw problem;
    }
  }

  void examineClock() {
    chart.at(Step.CLOCK);
    if (Duration.between(status.time(), answered).abs().compareTo(MOST_SKEW) > 0) {
      throw new Problem(
          ProblemType.BAD_SETUP,
          "this machine's clock says %s and the coordinator's %s, so they disagree on when certificates and enrolments end"
              .formatted(
                  answered.truncatedTo(ChronoUnit.SECONDS),
                  status.time().truncatedTo(ChronoUnit.SECONDS)),
          "set the one that is wrong, as with: timedatectl set-ntp true");
    }
    chart.pass("within %d minutes of the coordinator's".formatted(MOST_SKEW.toMinutes()));
  }

  /** The key to try. There is none only where an administrator has made none yet. */
  Optional<KeyView> examineGrant(@Nullable String name) {
    chart.at(Step.GRANT);
    List<KeyView> keys =
        name == null
            ? party.keys().stream().filter(KeyView::makesEcdsa).toList()
            : party.keyNamed(name).map(KeyView::requireEcdsa).stream().toList();
    if (keys.isEmpty() && name == null && status.clientRole() == Role.ADMIN) {
      chart.warn("there is no key yet", "run: splitpen key create KEY");
      return Optional.empty();
    }
    if (keys.isEmpty()) {
      throw noKey(name);
    }
    KeyView key = keys.stream().filter(KeyView::enabled).findFirst().orElse(keys.getFirst());
    if (!key.enabled()) {
      throw new Problem(
          ProblemType.KEY_DISABLED,
          "the key %s is disabled at the coordinator".formatted(key.name()),
          "its administrator can run: splitpen key enable " + Quoting.shell(key.name()));
    }
    String granted = "%s may sign with %s".formatted(status.client(), key.name());
    CertificateView certificate = key.certificate();
    if (certificate != null
        && !certificate.placeholder()
        && CertificateView.endsSoon(certificate.notAfter(), status.time())) {
      chart.warn(
          granted + ", whose certificate " + Expiry.describe(certificate.notAfter(), status.time()),
          "renew it with splitpen cert request and splitpen cert import");
    } else {
      chart.pass(granted + (keys.size() > 1 ? "; --key tries another" : ""));
    }
    return Optional.of(key);
  }

  /** The cosigner, and both HSMs. Returns whether a signature would wait for approvers. */
  boolean examineHolders(Optional<KeyView> key) {
    chart.at(Step.COSIGNER);
    boolean needsApproval = false;
    String serving = null;
    try {
      if (key.isPresent()) {
        KeyHealth health = party.health(key.get().id());
        needsApproval = health.needsApproval();
        serving = health.cosigner();
      } else {
        requirePeers();
      }
    } catch (Problem problem) {
      if (problem.type() != ProblemType.HSM_UNAVAILABLE) {
        throw problem;
      }
      String owner = problem.party().orElse(status.name());
      if (status.peers().stream().anyMatch(peer -> peer.name().equals(owner))) {
        chart.pass(owner + " answers");
      } else {
        chart.skip("without its HSM, the coordinator cannot ask");
      }
      chart.at(Step.HSM);
      throw problem;
    }
    chart.pass(
        Optional.ofNullable(serving)
            .map(it -> it + " answers, and has the key enabled")
            .orElseGet(() ->
                status.peers().stream()
                    .map(peer -> peer.name() + " answers")
                    .collect(Collectors.joining(", "))));
    chart
        .at(Step.HSM)
        .pass(
            "both parties reach theirs"
                + (status.hsm().software() ? "; the coordinator's is SoftHSM, not hardware" : ""));
    return needsApproval;
  }

  private void requirePeers() {
    StatusCommand.judge(status);
    if (status.peers().isEmpty()) {
      throw new Problem(
          ProblemType.NOT_PAIRED,
          "the coordinator has no cosigner",
          "at a cosigner run splitpen invite NAME --role coordinator, and here splitpen pair INVITATION");
    }
  }

  private Problem noKey(@Nullable String name) {
    if (status.clientRole() == Role.ADMIN) {
      return new Problem(
          ProblemType.UNKNOWN_KEY,
          "there is no key named \"%s\"".formatted(name),
          "see splitpen key list");
    }
    return new Problem(
        ProblemType.WRONG_ROLE,
        "%s is granted no key%s"
            .formatted(status.client(), name == null ? "" : " named \"" + name + "\""),
        "an administrator runs: splitpen client grant %s %s"
            .formatted(
                Quoting.shell(status.client()), Quoting.shell(requireNonNullElse(name, "KEY"))));
  }
}
