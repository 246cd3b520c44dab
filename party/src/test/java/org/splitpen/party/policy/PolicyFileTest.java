package org.splitpen.party.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.api.Limits;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.policy.PolicyView;

class PolicyFileTest {
  static final String CLEAN =
      """
      rate: 100/min
      clients: [build-1, build-2]
      hours: Mon-Fri 08:00-18:00 Europe/Prague
      expires: 2028-01-31
      approvals: {need: 2, from: [ana, bo, cy]}
      """;
  static final Roster ROSTER =
      new Roster(
          PartyRole.COSIGNER,
          Map.of(
              "build-1",
              "1",
              "build-2",
              "2",
              "no",
              "3",
              "=a: [<b>], #\"",
              "4",
              "Ana",
              "5",
              "a\u00A0b",
              "9"),
          Map.of("ana", "6", "bo", "7", "cy", "8"));

  private static PolicyView read(String text) {
    return PolicyFile.read(text, ROSTER);
  }

  @Test
  void everyRuleIsRead() {
    assertThat(read(CLEAN))
        .isEqualTo(
            new PolicyView(
                "100/min",
                List.of("build-1", "build-2"),
                List.of("Mon-Fri 08:00-18:00 Europe/Prague"),
                Instant.parse("2028-01-31T23:59:59Z"),
                new PolicyView.Approvals(2, List.of("ana", "bo", "cy"))));
  }

  static Stream<String> asPeopleSaveIt() {
    return Stream.of(
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\uFEFF" + CLEAN,
        "\uFEFF# Release key\r\n\r\n" + CLEAN.replace("\n", "  # why\r\n\r\n"),
        "---\n" + CLEAN + "...\n",
        CLEAN.strip(),
        CLEAN.indent(4),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace(": ", ":\t"),
        CLEAN.replace(" ", "\u00A0"),
        CLEAN.replace("Mon-Fri", "mon-fri").replace("Europe/Prague", "europe/prague"),
        CLEAN.replace("Mon-Fri 08:00-18:00", "Monday \u2013 Friday  8:00 - 18:00"),
        CLEAN.replace("Mon-Fri", "Mon, Tue, Wed-Fri"),
        CLEAN.replace("rate: 100/min", "Rate: \"100 per Minute\""),
        CLEAN.replace("[build-1, build-2]", "\n  - build-1\n  - 'build-2'"),
        CLEAN.replace("{need: 2, from: [ana, bo, cy]}", "\n  NEED: 2\n  from: [ana,bo,cy,]"));
  }

  @ParameterizedTest
  @MethodSource("asPeopleSaveIt")
  void readsAsACleanOne(String saved) {
    assertThat(read(saved)).isEqualTo(read(CLEAN));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "# none\n", "---\n", "{}"})
  void aFileWithoutRulesHasNone(String text) {
    assertThat(read(text)).isEqualTo(PolicyView.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rate:           | rates:            | 1 | the field "rates" is unknown
          100/min         | 100/week          | 1 | is not a rate
          100/min         | 1,000/min         | 1 | is not a rate
          100/min         | 0/min             | 1 | from 1 to
          100/min         | ''                | 1 | rate is empty
          build-2]        | build-3]          | 2 | "build-3" is not a trusted client
          build-2]        | build-1]          | 2 | twice
          build-1, build-2 | ''               | 2 | all or none
          build-2]        | *other]           | 2 | one plain value
          Europe/Prague   | Europe/Prag       | 3 | "Europe/Prag" is not a time zone
          Europe/Prague   | ''                | 3 | no time zone
          Mon-Fri         | Mon-Fry           | 3 | "Fry" is not a day
          18:00           | 25:00             | 3 | not a time of day
          18:00           | 08:00             | 3 | no time or a whole day
          2028-01-31      | 01/02/2028        | 4 | is not a date
          expires         | rate              | 4 | rate is there twice
          expires:        | --- #             | 4 | a second policy
          need: 2         | need: 4           | 5 | too few approvers
          need: 2         | need: 0           | 5 | whole number
          need: 2,        | ''                | 5 | lacks need
          need: 2         | needs: 2          | 5 | the field "needs" is unknown
          cy]             | di]               | 5 | "di" is not an approver
          clients:        | #                 | 5 | need clients
          hours:          | hours             | 4 | not YAML
          """)
  void aMistakeIsGivenWithItsLine(String good, String bad, int line, String cause) {
    assertThatThrownBy(() -> read(CLEAN.replace(good, bad)))
        .isInstanceOf(Problem.class)
        .hasMessageContainingAll("line " + line + ":", cause);
  }

  @Test
  void aTabThatIndentsIsNamed() {
    assertThatThrownBy(() -> read("\t\n\t# ours\nclients:\n\t- build-1"))
        .hasMessageContainingAll("line 4:", "TAB");
  }

  @Test
  void aClientDoesNotCountAmongItsOwnApprovers() {
    assertThatThrownBy(() -> read("clients: Ana\napprovals: {need: 2, from: [ana, bo]}"))
        .hasMessageContainingAll("line 2:", "too few approvers", "Ana cannot approve its own");
  }

  @Test
  void whatIsShownReadsBackWhateverTheNames() {
    PolicyView rules =
        read(
            """
            clients: [no, '=a: [<b>], #"', "a\\u00a0b"]
            hours: ["Mon,Wed 22:00-06:00 UTC", Sat-Sun 00:00-24:00 Asia/Tokyo]
            """);
    assertThat(rules.clients()).containsExactly("no", "=a: [<b>], #\"", "a\u00A0b");
    assertThat(read(String.join("\n", rules.lines()))).isEqualTo(rules);
  }

  @Test
  void whatIsTooLargeOrTooDeepIsRefused() {
    assertThatThrownBy(() -> read("#".repeat(Limits.POLICY_BYTES + 1)))
        .hasMessageContaining("64 KiB");
    assertThatThrownBy(() -> read("clients: " + "[".repeat(60_000))).isInstanceOf(Problem.class);
  }

  @Test
  void rulesThatNoFileGivesAreNotSound() {
    var unanswerable = new PolicyView.Approvals(1, List.of("ana"));
    Policies.requireSound(read(CLEAN), PartyRole.COSIGNER);
    for (PolicyView rules :
        List.of(
            new PolicyView("1/min\nexpires: 2030-01-01", null, null, null, null),
            new PolicyView(null, List.of(), null, null, null),
            new PolicyView(null, null, null, null, unanswerable),
            new PolicyView(
                null, List.of("a"), null, null, new PolicyView.Approvals(0, List.of("b"))))) {
      assertThatThrownBy(() -> Policies.requireSound(rules, PartyRole.COSIGNER))
          .isInstanceOf(Problem.class);
    }
  }
}
