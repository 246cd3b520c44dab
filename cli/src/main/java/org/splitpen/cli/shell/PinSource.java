package org.splitpen.cli.shell;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.profile.Profile;
import picocli.CommandLine.Option;

/** The option of every command that acts with a client's PIN. */
public final class PinSource {
  @Option(
      names = "--pin-file",
      paramLabel = "F",
      description =
          "Holds the client's PIN, if it has one. Default: SPLITPEN_PIN, then the terminal.")
  @Nullable Path file;

  /** A PIN that was given, or else is asked for when it is needed. */
  public record Pin(Host host, Profile profile, Optional<String> given) {
    public <T> T use(Function<@Nullable String, T> call) {
      try {
        return call.apply(given.isEmpty() && profile.pinRequired() ? ask() : given.orElse(null));
      } catch (Problem problem) {
        // The client was given a PIN after it joined, so its profile does not know.
        if (problem.type() != ProblemType.PIN_REQUIRED) {
          throw problem;
        }
        return call.apply(ask());
      }
    }

    private String ask() {
      return Pins.ask(host, "PIN of " + profile.client() + ": ");
    }

    @Override
    public String toString() {
      return "Pin[hidden]";
    }
  }

  public Pin open(Host host, Profile profile) {
    return new Pin(host, profile, Pins.given(host, file));
  }
}
