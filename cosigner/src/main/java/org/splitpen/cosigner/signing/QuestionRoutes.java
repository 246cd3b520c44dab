package org.splitpen.cosigner.signing;

import java.util.List;
import org.splitpen.api.Role;
import org.splitpen.api.approvals.NewWindow;
import org.splitpen.api.approvals.Question;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.keys.SignRequest;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.approvals.Consent;
import org.splitpen.party.approvals.Opening;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.keys.Offerings;
import org.splitpen.party.peers.Faults;
import org.splitpen.party.policy.Asker;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** What a coordinator asks on behalf of its clients before any presignature is spent. */
@RestController
@RequestMapping("/v1/keys/{key}")
final class QuestionRoutes {
  private final Store store;
  private final Consent consent;
  private final Opening opening;

  QuestionRoutes(Store store, Consent consent, Opening opening) {
    this.store = store;
    this.consent = consent;
    this.opening = opening;
  }

  /** A yes promises nothing: the signature is judged again as it is recorded. */
  @PostMapping("/questions")
  @Route(action = "sign.ask", roles = Role.COORDINATOR)
  Question.Answer ask(Act act, @PathVariable String key, @RequestBody Question question) {
    byte[] digest = SignRequest.digestOf(question.digest());
    act.note(event -> event.action("sign").digest(question.client(), digest));
    Key held = held(act, key);
    // A blind key has only windows.
    Offerings.protocol(held);
    Asking asking = Asking.judged(store, consent, act, held, digest, question.signedRequest());
    return new Question.Answer(
        asking.needsApproval(),
        asking.mustWait() ? consent.await(act, held, asking.asker(), digest).orElse(null) : null);
  }

  @PostMapping("/windows")
  @Route(action = "request.open", roles = Role.COORDINATOR)
  List<RequestView> open(Act act, @PathVariable String key, @RequestBody NewWindow window) {
    Key held = held(act, key);
    var subject = window.checked().subject(held.id(), held.name());
    Asker asker =
        store.read(
            tables -> consent.judgement(tables, held).identify(window.signedRequest(), subject));
    act.note(asker::in);
    return act
        .write(tables ->
            opening.window(
                consent.judgement(tables, KeyAccess.existing(tables, key)),
                asker,
                window,
                act.event()))
        .stream()
        .toList();
  }

  private Key held(Act act, String id) {
    return store.read(tables -> {
      Key key = KeyAccess.visible(tables, act, id);
      Faults.welcome(tables, act.caller().id());
      KeyAccess.requireEnabled(key);
      return key;
    });
  }
}
