package org.splitpen.party.config;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitpen.api.Json;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.config.ConfigFile;
import org.splitpen.api.config.ConfigItem;
import org.splitpen.api.config.ConfigOrder;
import org.splitpen.api.config.ConfigPart;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.policy.Policies;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** {@code config export}, {@code apply} and {@code confirm}. */
@RestController
@RequestMapping("/v1/config")
final class ConfigRoutes {
  private final Upload upload = new Upload();
  private final Store store;
  private final Policies policies;

  ConfigRoutes(Store store, Policies policies) {
    this.store = store;
    this.policies = policies;
  }

  @PostMapping("/export")
  @Route(action = "config.export", roles = Role.ADMIN)
  ConfigFile export(Act act) {
    ConfigFile file =
        store
            .read(tables -> Export.unsigned(tables, store.identity(), policies))
            .signedBy(store.identityKey());
    byte[] encoded = file.encode();
    if (encoded.length > ConfigFile.LARGEST_BYTES) {
      throw new Problem(
          ProblemType.TOO_LARGE,
          "the file would be larger than the limit of 16 MiB",
          "revoke the clients, and take away the grants, that are no longer used");
    }
    act.change(
        tables -> tables.audit().append(act.event().detail("the file " + Fingerprint.of(encoded))));
    return file;
  }

  @PostMapping("/parts")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Route(action = "config.upload", roles = Role.ADMIN)
  void upload(Act act, @RequestBody ConfigPart part) {
    upload.add(act.caller().id(), part);
  }

  /** What applying the upload would do, were every pin agreed to. */
  @GetMapping("/uploads/{sha256}")
  @Route(action = "config.review", roles = Role.ADMIN)
  List<ConfigItem> review(Act act, @PathVariable String sha256) {
    return store.read(judge(uploaded(sha256), act.event())).stream().map(Decision::item).toList();
  }

  @PostMapping("/apply")
  @Route(action = "config.apply", roles = Role.ADMIN)
  List<ConfigItem> apply(Act act, @RequestBody ConfigOrder order) {
    ConfigFile file = uploaded(order.sha256());
    var judge = judge(file, act.event());
    List<ConfigItem> items =
        act.write(tables -> {
          List<Decision> decisions =
              judge.apply(tables).stream().map(it -> it.within(order.pins())).toList();
          decisions.forEach(decision -> decision.change().accept(tables));
          List<ConfigItem> done = decisions.stream().map(Decision::item).toList();
          tables.audit().append(act.event().detail(describe(file, order, done)));
          return done;
        });
    upload.clear();
    return items;
  }

  @PostMapping("/confirm")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Route(action = "config.confirm", roles = Role.ADMIN)
  void confirm(Act act) {
    act.change(tables -> {
      if (tables.suspension().end()) {
        tables.audit().append(act.event());
      }
    });
  }

  private ConfigFile uploaded(String sha256) {
    byte[] content = upload.file(sha256);
    ConfigFile file = asRequest(() -> ConfigFile.decode(content, "the uploaded file"));
    if (!file.signer().kind().equals(store.identity().kind())) {
      throw Problem.badRequest(
          "the file was signed by a %s, and this party is a %s"
              .formatted(file.signer().kind(), store.identity().kind()),
          "apply the file that the lost %s exported".formatted(store.identity().kind()));
    }
    return file;
  }

  /** Decodes keys and committees first, so that the transaction is short. */
  private Function<Tables, List<Decision>> judge(ConfigFile file, Event event) {
    var clients = file.clients().stream().map(it -> new ClientDecisions(it, event)).toList();
    var committees =
        file.committees().stream()
            .map(it ->
                Map.entry(
                    it,
                    asRequest(() ->
                        Committee.decode(
                            Json.pretty(it.document()), "the file's committee " + it.name()))))
            .toList();
    if (committees.stream().map(it -> it.getValue().id()).distinct().count() < committees.size()) {
      throw Problem.badRequest(
          "the file has one committee twice", "do not trust it: no party exports such a file");
    }
    file.policies().forEach(it -> PolicyDecisions.requireSound(it, store.config().role()));
    var rules = new PolicyDecisions(policies, event);
    return tables ->
        Stream.of(
                committees.stream()
                    .map(it -> PinDecisions.committee(tables, it.getKey(), it.getValue(), event)),
                file.peers().stream().map(it -> PinDecisions.peer(tables, it)),
                clients.stream().flatMap(it -> it.decide(tables)),
                file.trusted().stream().map(it -> rules.trust(tables, it)),
                file.policies().stream().map(it -> rules.policy(tables, it)))
            .flatMap(Function.identity())
            .toList();
  }

  private static String describe(ConfigFile file, ConfigOrder order, List<ConfigItem> items) {
    String counts =
        Stream.of(ConfigItem.Outcome.values())
            .map(outcome ->
                items.stream().filter(it -> it.outcome() == outcome).count() + " " + outcome)
            .collect(Collectors.joining(", "));
    return "the file %s, signed by %s at %s: %s; %s"
        .formatted(
            order.sha256(),
            file.signer().fingerprint(),
            file.exported(),
            counts,
            order.wordsTyped() ? "the words were typed" : "the check of the words was skipped");
  }

  private static <T> T asRequest(Supplier<T> decoder) {
    try {
      return decoder.get();
    } catch (Problem e) {
      throw Problem.badRequest(e.detail(), e.next());
    }
  }
}
