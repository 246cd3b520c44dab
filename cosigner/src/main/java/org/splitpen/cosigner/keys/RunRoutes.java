package org.splitpen.cosigner.keys;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import org.splitpen.api.Problem;
import org.splitpen.api.Role;
import org.splitpen.cosigner.coordinators.Messages;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.backups.BackupSet;
import org.splitpen.party.peers.Faults;
import org.splitpen.party.peers.RunAction;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.generation.Relay;
import org.splitpen.protocol.link.Material;
import org.splitpen.protocol.link.MemoryBudget;
import org.splitpen.store.Store;
import org.splitpen.store.sealing.Run;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The one route for generations, refreshes and backups (docs/protocol.md, section 2). */
@RestController
final class RunRoutes {
  private static final long INCOMING_BYTES = 32 << 20;

  private final MemoryBudget incoming = MemoryBudget.of(INCOMING_BYTES);
  private final Store store;
  private final Rounds rounds;
  private final Preparing preparing;
  private final Settling settling;
  private final LateBackups backups;
  private final MaterialSteps material;
  private final Faults faults;

  RunRoutes(
      Store store,
      Rounds rounds,
      Preparing preparing,
      Settling settling,
      LateBackups backups,
      MaterialSteps material,
      Faults faults) {
    this.store = store;
    this.rounds = rounds;
    this.preparing = preparing;
    this.settling = settling;
    this.backups = backups;
    this.material = material;
    this.faults = faults;
  }

  @PostMapping(
      path = "/v1/keys/{key}/runs/{epoch}/{attempt}/{action}",
      consumes = Messages.TYPE,
      produces = Messages.TYPE)
  @Route(action = "run", roles = Role.COORDINATOR)
  byte[] answer(
      Act act,
      @PathVariable String key,
      @PathVariable int epoch,
      @PathVariable int attempt,
      @PathVariable String action,
      HttpServletRequest request)
      throws IOException {
    RunAction asked = Messages.action(RunAction.class, action);
    act.note(event -> event.action("run." + asked));
    if (!key.matches("[0-9a-f]{32}")) {
      throw Problem.badRequest("a key's id is 16 bytes, in lower-case hex", "send one that is");
    }
    String coordinator = act.caller().id();
    store.read(tables -> Faults.welcome(tables, coordinator));
    var run = new Asked(store, act, new Run(key, epoch, attempt));
    int limit = limit(asked, run);
    try (var _ = Messages.lease(incoming, request, limit)) {
      byte[] message = Messages.read(request, limit);
      return faults.judging(List.of(coordinator), () -> step(asked, run, message));
    }
  }

  private byte[] step(RunAction action, Asked run, byte[] message) throws ProtocolFailure {
    return switch (action) {
      case HIGHEST -> settling.highest(run);
      case BEGIN -> preparing.begin(run, message);
      case ROUND -> preparing.round(run, message);
      case PREPARE -> preparing.prepare(run, message);
      case PARTS -> material.parts(run, message);
      case MATERIAL -> material.answer(run, message);
      case COMMIT -> settling.commit(run, message);
      case ABORT -> settling.abort(run, message);
      case SHOW -> settling.show(run);
      case BACK_UP -> backups.make(run, message);
      case KEEP_BACKUPS -> backups.keep(run, message);
      case SHOW_BACKUPS -> backups.show(run);
    };
  }

  private int limit(RunAction action, Asked asked) {
    return switch (action) {
      case PREPARE -> BackupSet.maxBytes(rounds.proposalOf(asked.run()).orElseThrow(Rounds::lost));
      case KEEP_BACKUPS -> BackupSet.maxBytes(asked.commit().proposal());
      case MATERIAL -> Material.MAX_MESSAGE_BYTES;
      case HIGHEST, BEGIN, ROUND, PARTS, COMMIT, ABORT, SHOW, BACK_UP, SHOW_BACKUPS ->
          Relay.MAX_BYTES;
    };
  }
}
