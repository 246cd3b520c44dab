package org.splitpen.party.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Times;
import org.splitpen.api.policy.PolicyView;
import org.splitpen.party.policy.YamlLines.Word;

/** Reads a policy file. Each mistake is given with its line. */
final class PolicyFile {
  private final YamlLines yaml;
  private final Roster roster;
  private @Nullable String rate;
  private @Nullable List<String> clients;
  private @Nullable List<String> hours;
  private @Nullable Instant expires;
  private @Nullable Word approvals;
  private int need;
  private List<String> from = List.of();

  private PolicyFile(String text, Roster roster) {
    this.yaml = new YamlLines(text);
    this.roster = roster;
  }

  static PolicyView read(String text, Roster roster) {
    if (text.getBytes(UTF_8).length > Limits.POLICY_BYTES) {
      throw new Problem(
          ProblemType.TOO_LARGE,
          "the policy is larger than the limit of 64 KiB",
          "check that it is the right file");
    }
    var file = new PolicyFile(text, roster);
    file.yaml.document(file::rule);
    return new PolicyView(
        file.rate,
        file.clients,
        file.hours,
        file.expires,
        file.approvals == null ? null : file.quorum(file.approvals.line()));
  }

  private void rule(Word field) {
    switch (field.text()) {
      case "rate" -> rate = yaml.word("rate").as(Rate::parse).toString();
      case "clients" -> clients = names("clients", roster::client);
      case "hours" ->
          hours = yaml.words("hours").stream().map(it -> it.as(Hours::parse).toString()).toList();
      case "expires" -> expires = yaml.word("expires").as(Times::end);
      case "approvals" -> {
        approvals = field;
        yaml.fields("approvals", this::approvalsField);
      }
      default -> throw unknown(field, "rate, clients, hours, expires and approvals");
    }
  }

  private void approvalsField(Word field) {
    switch (field.text()) {
      case "need" -> need = yaml.word("need").as(PolicyFile::number);
      case "from" -> from = names("from", roster::approver);
      default -> throw unknown(field, "need and from");
    }
  }

  private List<String> names(String of, UnaryOperator<String> known) {
    var names = new LinkedHashSet<String>();
    for (Word word : yaml.words(of)) {
      if (!names.add(word.as(known))) {
        throw YamlLines.mistake(
            word.line(), "\"%s\" is in %s twice".formatted(word.text(), of), "name each once");
      }
    }
    return List.copyOf(names);
  }

  private PolicyView.Approvals quorum(int line) {
    if (need == 0 || from.isEmpty()) {
      throw YamlLines.mistake(
          line,
          "approvals lacks " + (need == 0 ? "need" : "from"),
          "write approvals: {need: 2, from: [ana, bo, cy]}");
    }
    if (need > from.size()) {
      throw tooFew(line, "from has only " + from.size());
    }
    if (clients == null && roster.role() == PartyRole.COSIGNER) {
      throw YamlLines.mistake(
          line,
          "approvals at a cosigner need clients, or the coordinator could ask in anybody's name",
          "pin the clients with splitpen client trust, and add clients: [NAME]");
    }
    for (String client : requireNonNullElse(clients, List.<String>of())) {
      if (from.stream().filter(it -> !roster.areOne(client, it)).count() < need) {
        throw tooFew(line, client + " cannot approve its own requests");
      }
    }
    return new PolicyView.Approvals(need, from);
  }

  private Problem tooFew(int line, String reason) {
    return YamlLines.mistake(
        line,
        "there are too few approvers: need is %d, and %s".formatted(need, reason),
        "name more approvers, or lower need");
  }

  private static int number(String text) {
    if (!text.matches("[1-9][0-9]{0,5}")) {
      throw Problem.badRequest(
          "need is not a whole number from 1 up", "for no approvals, leave the rule out");
    }
    return Integer.parseInt(text);
  }

  private static Problem unknown(Word field, String known) {
    return YamlLines.mistake(
        field.line(),
        "the field \"%s\" is unknown".formatted(field.text()),
        "the fields here are " + known);
  }
}
