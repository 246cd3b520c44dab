package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.Connection;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Pem;
import org.splitpen.api.profile.Profile;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.JsonNode;

/**
 * Every route that a party describes, against every role. The routes come from the party, and who
 * may call them from docs/roles.md, so opening one takes a change to both.
 */
class EveryRouteTest extends WithPair {
  private static final String DESCRIPTION = "/v1/openapi.json";
  private static final String ADVICE =
      "a route that is not for admin alone needs a row in docs/roles.md";
  private static final Pattern ROW =
      Pattern.compile("\\| `([A-Z]+ /\\S*)` \\| (\\w+) \\| (.+) \\|");
  private static final Set<String> ANYONE = Set.of();
  private static final Set<String> UNLISTED = Set.of("admin");

  private record Route(String method, String path, String action, Set<String> roles) {
    String name() {
      return method + " " + path;
    }

    /** Calls it with no body, about something that does not exist. */
    Optional<ProblemType> tryAs(Connection caller) {
      String filled = path.replaceAll("\\{\\w+}", "1");
      Optional<ProblemType> failure = failureOf(() -> caller.json(method, filled, null, soon()));
      if (failure.equals(Optional.of(ProblemType.WRONG_MEDIA_TYPE))) {
        failure = failureOf(() -> caller.binary(filled, new byte[0], 1 << 20, soon()));
      }
      return failure;
    }
  }

  private static Optional<ProblemType> failureOf(Runnable call) {
    try {
      call.run();
      return Optional.empty();
    } catch (Problem problem) {
      return Optional.of(problem.type());
    }
  }

  private static Call soon() {
    return Call.within(Duration.ofSeconds(30));
  }

  private static List<Route> described(LocalParty party) {
    var routes = new ArrayList<Route>();
    JsonNode paths = party.admin.call("GET", DESCRIPTION, null, JsonNode.class).required("paths");
    for (var path : paths.properties()) {
      for (var method : path.getValue().properties()) {
        JsonNode operation = method.getValue();
        routes.add(
            new Route(
                method.getKey().toUpperCase(Locale.ROOT),
                path.getKey(),
                operation.required("operationId").asString().replaceFirst("_\\d+$", ""),
                Set.copyOf(
                    operation.required("x-roles").valueStream().map(JsonNode::asString).toList())));
      }
    }
    return routes;
  }

  private static Map<String, Set<String>> documented(LocalParty party) throws IOException {
    var roles = new TreeMap<String, Set<String>>();
    described(party).forEach(route -> roles.put(route.name(), UNLISTED));
    ROW.matcher(Files.readString(Path.of("../docs/roles.md")))
        .results()
        .filter(row -> Set.of("both", party.role.toString()).contains(row.group(2)))
        .forEach(row ->
            roles.put(
                row.group(1),
                row.group(3).equals("anyone") ? ANYONE : Set.of(row.group(3).split(", "))));
    return roles;
  }

  private static String idOf(Profile profile) {
    return Fingerprint.of(Pem.certificate(profile.certificate()).getPublicKey());
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void theDescriptionHasEveryHandlerButItsOwn(PartyRole at) {
    LocalParty party = pair.party(at);
    var served = new ArrayList<String>();
    for (var handler :
        party.bean(RequestMappingHandlerMapping.class).getHandlerMethods().keySet()) {
      var methods = handler.getMethodsCondition().getMethods();
      assertThat(methods).as("the methods of %s", handler).isNotEmpty();
      handler
          .getPatternValues()
          .forEach(path -> methods.forEach(it -> served.add(it + " " + path)));
    }
    served.removeAll(List.of("GET " + DESCRIPTION, "GET " + DESCRIPTION + ".yaml"));
    assertThat(described(party))
        .extracting(Route::name)
        .containsExactlyInAnyOrderElementsOf(served);
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void theDescriptionGivesTheRolesOfTheManual(PartyRole at) throws IOException {
    LocalParty party = pair.party(at);
    assertThat(described(party))
        .extracting(route -> Map.entry(route.name(), route.roles))
        .as(ADVICE)
        .containsExactlyInAnyOrderElementsOf(documented(party).entrySet());
  }

  static Stream<Arguments> everyRoleAtBothParties() {
    return Stream.of(PartyRole.values())
        .flatMap(at -> Stream.of(Role.values()).map(role -> Arguments.of(role, at)));
  }

  @ParameterizedTest
  @MethodSource("everyRoleAtBothParties")
  void aRoleIsRefusedWhereTheManualSaysAndEachRefusalIsRecorded(Role role, PartyRole at)
      throws IOException {
    LocalParty party = pair.party(at);
    String name = "any " + role;
    Profile profile = LocalParty.join(party.invite(name, Role.AUDITOR, null));
    // By SQL, since neither party enrols all five.
    party.sql("update client set role = ? where name = ?", role.toString(), name);
    Map<String, Set<String>> documented = documented(party);
    var refused = new ArrayList<String>();
    try (var caller = profile.connect()) {
      for (Route route : described(party)) {
        Set<String> roles = documented.get(route.name());
        ProblemType failure = route.tryAs(caller).orElse(null);
        if (roles.equals(ANYONE) || roles.contains(role.toString())) {
          assertThat(failure)
              .as(route.name())
              .isNotIn(ProblemType.WRONG_ROLE, ProblemType.NOT_ENROLLED);
        } else {
          assertThat(failure).as("%s: %s", route.name(), ADVICE).isEqualTo(ProblemType.WRONG_ROLE);
          refused.add(route.action);
        }
      }
    } finally {
      party.sql("update client set role = 'auditor' where name = ?", name);
    }
    assertThat(party.records())
        .filteredOn(it -> it.actor().equals(name) && it.outcome().equals("refused"))
        .filteredOn(it -> it.detail().contains("has the role"))
        .extracting(AuditRecord::action)
        .containsExactlyElementsOf(refused);
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aStrangerAndARevokedOrEndedClientCanOnlyEnrol(PartyRole at) throws IOException {
    LocalParty party = pair.party(at);
    Profile revoked = LocalParty.join(party.invite("revoked", Role.ADMIN, null));
    Profile ended = LocalParty.join(party.invite("ended", Role.ADMIN, null));
    Map<String, Set<String>> documented = documented(party);
    var urls = List.of(party.store.config().address());
    try (var stranger = new Connection("it", urls, party.fingerprint(), null);
        var afterRevocation = revoked.connect();
        var afterItsEnd = ended.connect()) {
      afterRevocation.json("GET", "/v1/keys", null, soon());
      afterItsEnd.json("GET", "/v1/keys", null, soon());
      party.admin.revoke(idOf(revoked));
      party.sql("update client set until = 1 where name = 'ended'");
      int records = party.records().size();
      for (Connection caller : List.of(stranger, afterRevocation, afterItsEnd)) {
        assertFails(ProblemType.NOT_ENROLLED, () -> caller.json("GET", DESCRIPTION, null, soon()));
        for (Route route : described(party)) {
          assertThat(route.tryAs(caller))
              .as(route.name())
              .contains(
                  documented.get(route.name()).equals(ANYONE)
                      ? ProblemType.BAD_REQUEST
                      : ProblemType.NOT_ENROLLED);
        }
      }
      party.restart();
      assertThat(
              party.records().stream().skip(records).filter(it -> it.outcome().equals("refused")))
          .as("counted, not listed")
          .isNotEmpty()
          .allMatch(it -> it.detail().startsWith("count: "));
    }
  }
}
