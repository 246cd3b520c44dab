package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.audit.AuditClient;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.auditfiles.Verdict;
import org.splitpen.api.keys.KeyView;

@Tag("slow")
class GapTest extends WithPair {
  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aRestoredPartyLearnsOfItsGapFromItsPeer(PartyRole role, @TempDir Path dir)
      throws IOException {
    LocalParty party = pair.party(role);
    LocalParty peer = party == coordinator ? cosigner : coordinator;
    KeyView key = pair.createKey("restored at the " + role);
    Path backup = party.backUpDatabase(dir);
    coordinator.admin.sign(key.id(), new byte[] {0x33, (byte) role.toString().length()}, null);
    Stub lost = party.store.notary().checkpoint();
    pair.exchangeCheckpoints();
    party.restoreDatabase(backup);
    pair.exchangeCheckpoints();
    pair.exchangeCheckpoints();

    assertThat(party.alarms()).singleElement().asString().contains("has a gap");
    assertThat(peer.alarms()).singleElement().asString().contains("no longer has an audit");
    var gaps = new AuditClient(party.admin).state().gaps();
    assertThat(gaps).singleElement().returns(lost.number(), it -> it.checkpoint());
    pair.assertSigns(key);
    Verdict verdict = Verdicts.of(pair, dir);
    assertThat(verdict.logs().get(party == coordinator ? 0 : 1).gaps()).isEqualTo(gaps);
    assertThat(Verdicts.digests(verdict, Verdict.Kind.IN_GAP))
        .contains("33%02x".formatted(role.toString().length()));
  }
}
