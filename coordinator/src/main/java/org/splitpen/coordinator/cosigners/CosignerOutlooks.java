package org.splitpen.coordinator.cosigners;

import org.splitpen.api.client.Call;
import org.splitpen.api.status.Outlook;
import org.splitpen.party.status.PeerOutlooks;
import org.springframework.stereotype.Component;

@Component
final class CosignerOutlooks implements PeerOutlooks {
  private final Cosigners cosigners;

  CosignerOutlooks(Cosigners cosigners) {
    this.cosigners = cosigners;
  }

  @Override
  public Outlook of(String fingerprint, Call call) {
    return cosigners.welcome(fingerprint).json("GET", "/v1/outlook", null, Outlook.class, call);
  }
}
