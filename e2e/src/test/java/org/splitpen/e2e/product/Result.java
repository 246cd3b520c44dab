package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;

/** How a command ended. */
public record Result(String command, int status, String out, String err) {
  /** Its stdout, if it succeeded. */
  String succeeds() {
    assertThat(status).as("%s", this).isZero();
    return out;
  }

  /** Checks that splitpen gave this status, this cause and a next step, and nothing else. */
  void fails(int expected, String... cause) {
    assertThat(status).as("%s", this).isEqualTo(expected);
    assertThat(out).as("%s", this).isEmpty();
    assertThat(err)
        .as("%s", this)
        .containsPattern("(?m)^splitpen: .+\n  next: .+")
        .contains(cause)
        .doesNotContain("Exception", "\tat ");
  }

  /** Checks that a tool failed without crashing, and that the module said why. */
  void failsInTheModule(String... cause) {
    assertThat(status).as("%s", this).isEqualTo(1);
    assertThat(err.lines().filter(line -> line.startsWith("splitpen: ")))
        .as("%s", this)
        .anySatisfy(line -> assertThat(line).contains(cause));
  }
}
