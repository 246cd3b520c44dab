package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.splitpen.api.PartyRole;
import tools.jackson.databind.JsonNode;

/** The machines and people of the runbooks: two parties, nginx with their key, and custodians. */
final class Site implements AutoCloseable {
  private static final Path REHEARSAL = Shell.PROJECT.resolve("e2e/src/test/resources/rehearsal");
  private static final Pattern FOLDER = Pattern.compile("ceremony next (\\S+)");

  final Guide guide = new Guide(this::machine);
  final Map<PartyRole, Shell> parties = new EnumMap<>(PartyRole.class);
  final Shell web;

  private final Scratch scratch = new Scratch();
  // The runbooks do not quote their paths, so this one has no space.
  private final Path shared;
  private final Map<String, Shell> laptops = new LinkedHashMap<>();
  private final Set<String> sheetOnly = new HashSet<>();
  private final Nginx nginx;

  /** {@code openssl} is a shell whose OpenSSL loads the module. */
  Site(Shell openssl, Path shared) throws IOException {
    this.shared = shared;
    for (String place : List.of("/media/stick", "/mnt/backup")) {
      guide.replacing(
          place, Files.createDirectories(shared.resolve(place.substring(1))).toString());
    }
    guide.with("each laptop in turn", this::passRound);
    for (PartyRole role : PartyRole.values()) {
      place(role, machine());
      type(
          role,
          "splitpen %s init --dir ~/party --url https://127.0.0.1:%d"
              .formatted(role, Scratch.freePort()));
      start(role);
    }
    String invitation = type(PartyRole.COSIGNER, "splitpen invite coordinator --role coordinator");
    type(PartyRole.COORDINATOR, "splitpen pair " + invitation + "splitpen key create www");

    Shell bare = machine();
    var variables = new HashMap<>(openssl.environment());
    variables.keySet().removeIf(name -> !name.startsWith("OPENSSL_"));
    web =
        bare.with(variables)
            .with("SPLITPEN_PROFILE", bare.file("web.profile"))
            .with("SSL_CERT_FILE", bare.file("site.crt"));
    web.ok(
        """
        splitpen join $1
        splitpen key uri www --pem > key.pem
        splitpen key public www > key.pub
        echo "a message" > message
        """,
        type(PartyRole.COORDINATOR, "splitpen invite web --role signer --key www"));
    nginx = new Nginx(web);
    guide
        .with("the web server", web)
        .replacing("www.example.com:443", nginx.address())
        .replacing("sudo systemctl reload nginx", "kill -HUP \"$(cat nginx.pid)\"");
  }

  Shell machine() {
    return rehearsing(scratch.shell()).with("SPOKEN", shared);
  }

  /** The shell, with somebody at it who types what a command asks for. */
  static Shell rehearsing(Shell shell) {
    return shell.with("PATH", REHEARSAL + ":" + shell.environment().get("PATH"));
  }

  /** Gives a custodian a new laptop, with nothing on it. */
  Shell newLaptop(String name) {
    laptops.put(name, machine());
    sheetOnly.remove(name);
    guide.with(name + "'s laptop", laptops.get(name));
    return laptops.get(name);
  }

  Shell laptop(String name) {
    return laptops.get(name);
  }

  void loseAllButTheSheet(String name) {
    laptops.get(name).ok("rm -r ~/custodian; splitpen custodian init $1 --dir ~/custodian", name);
    sheetOnly.add(name);
  }

  String type(PartyRole role, String script) {
    return Guide.type(parties.get(role), script);
  }

  void start(PartyRole role) {
    type(
        role,
        """
        splitpen %s serve --dir ~/party 2>> party.log &
        echo $! > party.pid
        SPLITPEN_PROFILE=~/party/admin.profile
        until splitpen key list; do sleep 0.5; done
        """
            .formatted(role));
  }

  void kill(PartyRole role) {
    type(role, "kill -KILL \"$(cat party.pid)\"");
    await().until(() -> Scratch.runningIn(parties.get(role).folder()).isEmpty());
  }

  /** Ends a party, and deletes its database and its HSM's files. */
  void destroy(PartyRole role) {
    kill(role);
    type(role, "test -d ~/party/hsm; rm -r ~/party");
  }

  /** Readies the runbook for a machine that is to take this role. */
  void newMachine(PartyRole role) {
    place(role, machine());
    guide
        .with("the new machine", parties.get(role))
        .replacing("ROLE=coordinator", "ROLE=" + role)
        .replacing("new.example.com:7443", "127.0.0.1:" + Scratch.freePort());
  }

  private void place(PartyRole role, Shell shell) {
    parties.put(role, shell);
    guide.with("the " + role, shell);
  }

  /** Hands the stick to whomever the folder waits for, for as long as that is a custodian. */
  private String passRound(String script) {
    String folder = FOLDER.matcher(script).results().findFirst().orElseThrow().group(1);
    var waiting = web.json("splitpen ceremony status " + folder).get("waiting_for");
    for (int turns = 0; ; turns++) {
      var next =
          waiting.valueStream().map(JsonNode::asString).filter(laptops::containsKey).findFirst();
      if (next.isEmpty()) {
        return "";
      }
      assertThat(turns).isLessThan(5 * laptops.size());
      waiting =
          laptops
              .get(next.get())
              .json(script.strip() + (sheetOnly.contains(next.get()) ? " --sheet -" : ""))
              .get("waiting_for");
    }
  }

  @Override
  public void close() throws IOException {
    try (scratch) {
      nginx.close();
    }
  }
}
