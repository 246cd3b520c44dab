package org.splitpen.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.splitpen.api.PartyRole;
import org.splitpen.cli.audit.AuditCommands;
import org.splitpen.cli.bench.BenchCommand;
import org.splitpen.cli.cards.CardCommands;
import org.splitpen.cli.ceremony.CeremonyCommands;
import org.splitpen.cli.certs.CertCommands;
import org.splitpen.cli.committees.CommitteeCommands;
import org.splitpen.cli.config.ConfigCommands;
import org.splitpen.cli.console.ConsoleCommand;
import org.splitpen.cli.custodian.CustodianCommands;
import org.splitpen.cli.dev.DevCommands;
import org.splitpen.cli.doctor.DoctorCommand;
import org.splitpen.cli.enrolment.ClientCommands;
import org.splitpen.cli.enrolment.IdentityCommands;
import org.splitpen.cli.enrolment.InviteCommand;
import org.splitpen.cli.enrolment.JoinCommand;
import org.splitpen.cli.enrolment.RejoinCommand;
import org.splitpen.cli.keys.KeyCommands;
import org.splitpen.cli.kits.KitCommands;
import org.splitpen.cli.party.PartyCommands;
import org.splitpen.cli.peers.HolderCommands;
import org.splitpen.cli.peers.PairCommand;
import org.splitpen.cli.peers.PeerCommands;
import org.splitpen.cli.policy.PolicyCommands;
import org.splitpen.cli.policy.RequestCommands;
import org.splitpen.cli.replicas.ReplicaCommands;
import org.splitpen.cli.setup.SetupCommands;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.signing.BlindCommands;
import org.splitpen.cli.signing.SignCommand;
import org.splitpen.cli.status.AlarmCommands;
import org.splitpen.cli.status.StatusCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The tree of commands. */
@Command(
    name = "splitpen",
    description = "An ECDSA key that no machine ever holds: two parties sign together.",
    footer = {
      "  splitpen dev up --dir try",
      "  eval \"$(splitpen dev env --dir try)\"",
      "  splitpen key create web"
    },
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {"0:done", "1:failed", "2:bad usage", "3:refused", "4:a party is unreachable"})
final class Splitpen {
  @Mixin final Invocation invocation;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Splitpen(Invocation invocation) {
    this.invocation = invocation;
  }

  static CommandLine commandLine(Invocation call) {
    return commandLine(call, "");
  }

  /** If {@code first} names a command, only its branch: the whole tree is slow to build. */
  static CommandLine commandLine(Invocation call, String first) {
    var branches = branches(call);
    if (branches.containsKey(first) || first.equals("--version")) {
      branches.keySet().retainAll(Set.of(first));
    }
    var root = new CommandLine(new Splitpen(call));
    branches.forEach((name, branch) -> root.addSubcommand(name, branch.get()));
    root.registerConverter(Path.class, Splitpen::path)
        // A name may begin with @.
        .setExpandAtFiles(false);
    layOut(root);
    return root;
  }

  private static Map<String, Supplier<Object>> branches(Invocation call) {
    var all = new LinkedHashMap<String, Supplier<Object>>();
    all.put("dev", () -> new DevCommands(call));
    all.put("coordinator", () -> PartyCommands.commandLine(call, PartyRole.COORDINATOR));
    all.put("cosigner", () -> PartyCommands.commandLine(call, PartyRole.COSIGNER));
    all.put("identity", () -> new IdentityCommands(call));
    all.put("invite", () -> new InviteCommand(call));
    all.put("join", () -> new JoinCommand(call));
    all.put("rejoin", () -> new RejoinCommand(call));
    all.put("pair", () -> new PairCommand(call));
    all.put("holder", () -> new HolderCommands(call));
    all.put("peer", () -> new PeerCommands(call));
    all.put("replica", () -> new ReplicaCommands(call));
    all.put("client", () -> new ClientCommands(call));
    all.put("config", () -> ConfigCommands.commandLine(call));
    all.put("status", () -> new StatusCommand(call));
    all.put("alarm", () -> new AlarmCommands(call));
    all.put("key", () -> KeyCommands.commandLine(call));
    all.put("sign", () -> new SignCommand(call));
    all.put("blind", () -> new BlindCommands(call));
    all.put("card", () -> new CardCommands(call));
    all.put("policy", () -> new PolicyCommands(call));
    all.put("request", () -> new RequestCommands(call));
    all.put("setup", () -> new SetupCommands(call));
    all.put("doctor", () -> new DoctorCommand(call));
    all.put("bench", () -> new BenchCommand(call));
    all.put("cert", () -> new CertCommands(call));
    all.put("audit", () -> AuditCommands.commandLine(call));
    all.put("console", () -> new ConsoleCommand(call));
    all.put("custodian", () -> CustodianCommands.commandLine(call));
    all.put("ceremony", () -> CeremonyCommands.commandLine(call));
    all.put("committee", () -> CommitteeCommands.commandLine(call));
    all.put("kit", () -> new KitCommands(call));
    return all;
  }

  // An unset shell variable must not come to mean the current folder.
  private static Path path(String text) {
    if (text.isEmpty()) {
      throw new TypeConversionException("the path is empty");
    }
    return Path.of(text);
  }

  private static void layOut(CommandLine command) {
    command
        .getCommandSpec()
        .usageMessage()
        .width(100)
        .abbreviateSynopsis(true)
        .synopsisSubcommandLabel("COMMAND")
        .longOptionsMaxWidth(26)
        .descriptionHeading("%n")
        .parameterListHeading("%n")
        .optionListHeading("%nOptions (* is required):%n")
        .requiredOptionMarker('*')
        .commandListHeading("%nCommands:%n")
        .footerHeading("%nExample:%n");
    command.getSubcommands().values().forEach(Splitpen::layOut);
  }
}
