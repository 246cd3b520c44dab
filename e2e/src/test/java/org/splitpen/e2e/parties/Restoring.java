package org.splitpen.e2e.parties;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Role;
import org.splitpen.api.enrolment.NewInvitation;
import org.splitpen.api.kits.KitList;
import org.splitpen.api.peers.Pairing;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.kit.KitKey;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.ceremony.party.PartyParticipant;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.recovery.RecoveryFault;
import org.splitpen.recovery.RecoveryKey;
import org.splitpen.recovery.backup.Backup;
import org.splitpen.recovery.restore.Answer;
import org.splitpen.recovery.restore.Restore;

/** What two custodians and a new machine do in a restore, without the ceremony's folder. */
record Restoring(LocalCommittee ops) {
  static int holderOf(PartyRole role) {
    return role == PartyRole.COORDINATOR ? 1 : 2;
  }

  /** Puts a new machine, with the shares from this kit, in place of a party that is gone. */
  LocalPair replace(LocalPair pair, PartyRole role, Kit kit, Path dir) throws Exception {
    pair.party(role).close();
    LocalParty fresh = LocalParty.init(role, dir);
    restore(fresh, kit, holderOf(role));
    return role == PartyRole.COORDINATOR
        ? new LocalPair(fresh.start(), pair.cosigner())
        : new LocalPair(pair.coordinator(), fresh.start());
  }

  void restore(LocalParty party, Kit kit, int holder) throws RecoveryFault {
    for (KitList.Entry entry : kit.entries()) {
      restore(party, kit.key(entry), holder);
    }
  }

  void restore(LocalParty party, KitKey held, int holder) throws RecoveryFault {
    Backup backup = Backup.verify(held.backup(holder));
    RecoveryKey committee = ops.committee().on(Curve.P256).orElseThrow();
    try (var target = PartyParticipant.open(party.folder.root())) {
      var restore =
          new Restore(new byte[32], backup.label().author().fingerprint(), "0".repeat(64));
      var answers = new ArrayList<Answer>();
      for (int custodian : List.of(1, 3)) {
        answers.add(
            restore.check(
                backup,
                committee,
                custodian,
                restore.answer(
                    backup, committee.publicKey(), custodian, ops.share(custodian, Curve.P256))));
      }
      target.install(held, holder, Restore.combine(backup, answers));
    }
  }

  static String inviteAgain(LocalParty cosigner) {
    return cosigner
        .admin
        .invite(new NewInvitation("coordinator", Role.COORDINATOR, null, null, null, null, true))
        .invitation();
  }

  static void pairAgain(LocalPair pair) {
    pair.coordinator().admin.pair(new Pairing(inviteAgain(pair.cosigner()), null, true));
  }
}
