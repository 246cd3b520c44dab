package org.splitpen.cli.bench;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.splitpen.api.Json;
import org.splitpen.cli.shell.Probe;
import org.splitpen.store.hsm.SoftHsm;
import tools.jackson.databind.JsonNode;

/** Threads that call C_SignInit and C_Sign without a pause, and then verify all that they got. */
public final class Callers {
  public record Run(
      int callers, long signatures, double seconds, double p50Micros, double p99Micros) {
    public double perSecond() {
      return signatures / seconds;
    }
  }

  private final Probe probe;
  private final Path module;
  private final String label;
  private final String pin;

  private Callers(Probe probe, Path module, String label, String pin) {
    this.probe = probe;
    this.module = module;
    this.label = label;
    this.pin = pin;
  }

  public static Callers ofSplitpen(Rig rig) {
    return new Callers(rig.probe, rig.probe.installation().module(), rig.key.name(), rig.pin);
  }

  /** With a whole P-256 key, on a token in the rig's folder. */
  static Callers ofSoftHsm(Rig rig) {
    var token = new SoftHsm(rig.file("softhsm"));
    String pin = SoftHsm.newPin();
    token.createToken("baseline", pin);
    var probe = rig.probe.with(SoftHsm.SETTINGS, token.settingsFile().toString());
    var callers = new Callers(probe, SoftHsm.systemModule(), "baseline", pin);
    callers.ask("generate");
    return callers;
  }

  public Run run(int callers, int seconds) {
    return Json.MAPPER.treeToValue(ask("load", callers, seconds), Run.class);
  }

  private JsonNode ask(String verb, Object... more) {
    var question = Stream.concat(Stream.of(verb, module, label), Stream.of(more));
    return probe.ask(
        Path.of("/dev/null"),
        pin,
        "run splitpen doctor",
        question.map(Object::toString).toArray(String[]::new));
  }
}
