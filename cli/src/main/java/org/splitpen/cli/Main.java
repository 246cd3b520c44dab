package org.splitpen.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Version;
import org.splitpen.cli.shell.Host;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Output;
import org.splitpen.protocol.ffi.MissingLibrary;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Runs one command, and turns whatever goes wrong into a message and an exit status. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    WarmUp.start();
    System.exit(run(Host.ofThisProcess(), arguments));
  }

  public static int run(Host host, String... arguments) {
    var output = new Output(host);
    try {
      String[] words = read(arguments);
      var tree = Splitpen.commandLine(new Invocation(host, output), firstCommand(words));
      var parsed = tree.parseArgs(words);
      var commands = parsed.asCommandLineList();
      if (commands.stream().anyMatch(CommandLine::isUsageHelpRequested)) {
        output.print(commands.getLast().getUsageMessage(CommandLine.Help.Ansi.OFF));
      } else if (commands.stream().anyMatch(CommandLine::isVersionHelpRequested)) {
        output.print("splitpen " + Version.CURRENT + "\n");
      } else if (!commands.getLast().getSubcommands().isEmpty()) {
        host.err().print(commands.getLast().getUsageMessage(CommandLine.Help.Ansi.OFF));
        return ProblemType.Exit.BAD_USAGE;
      } else {
        new CommandLine.RunLast().execute(parsed);
      }
      return 0;
    } catch (RuntimeException | Error failure) {
      Problem problem = asProblem(failure);
      output.explain(problem);
      return problem.type().exitStatus();
    }
  }

  private static String[] read(String... arguments) {
    var words = new ArrayList<>(List.of(arguments));
    // Java has put this mark where it met other bytes, so two names could pass for one.
    if (words.stream().anyMatch(word -> word.contains("\uFFFD"))) {
      throw Problem.badRequest("an argument is not UTF-8 text", "set the terminal to UTF-8");
    }
    if (!words.isEmpty() && words.getFirst().equals("help")) {
      words.removeFirst();
      words.add("--help");
    }
    return words.toArray(String[]::new);
  }

  /** The first word that is not one of the options which every command takes. */
  private static String firstCommand(String... words) {
    int at = 0;
    while (at < words.length && words[at].matches("--profile(=.*)?|--json|--yes|-y")) {
      at += words[at].equals("--profile") ? 2 : 1;
    }
    return at < words.length ? words[at] : "";
  }

  static Problem asProblem(Throwable failure) {
    return switch (failure) {
      case Problem problem -> problem;
      case CommandLine.PicocliException wrapper when wrapper.getCause() instanceof Problem cause ->
          cause;
      case CommandLine.PicocliException wrapper
          when wrapper.getCause() instanceof MissingLibrary cause ->
          new Problem(
              ProblemType.BAD_SETUP, String.valueOf(cause.getMessage()), "then run this again");
      case ParameterException usage -> badUsage(usage);
      case CommandLine.ExecutionException wrapper when wrapper.getCause() != null ->
          unexpected(wrapper.getCause());
      default -> unexpected(failure);
    };
  }

  private static Problem badUsage(ParameterException failure) {
    var command = failure.getCommandLine().getCommandSpec();
    String help = "see: " + command.qualifiedName() + " --help";
    if (failure instanceof CommandLine.UnmatchedArgumentException stray) {
      String word = stray.getUnmatched().getFirst();
      if (stray.isUnknownOption()) {
        // Without its value, which may be a PIN.
        return Problem.badRequest("there is no option " + word.replaceFirst("=.*", ""), help);
      }
      return command.subcommands().isEmpty()
          ? Problem.badRequest("there are too many arguments", "quote what has spaces, or " + help)
          : Problem.badRequest(
              "there is no command \"%s\"".formatted(word),
              "choose one of: " + String.join(", ", command.subcommands().keySet()));
    }
    String cause = String.valueOf(failure.getMessage());
    return Problem.badRequest(Character.toLowerCase(cause.charAt(0)) + cause.substring(1), help);
  }

  // The exception's own message is left out: it may quote a secret.
  private static Problem unexpected(Throwable failure) {
    String place = Stream.of(failure.getStackTrace()).findFirst().map(it -> " in " + it).orElse("");
    return new Problem(
        ProblemType.INTERNAL,
        "something unexpected went wrong: " + failure.getClass().getName() + place,
        "report this as a bug in Splitpen " + Version.CURRENT);
  }
}
