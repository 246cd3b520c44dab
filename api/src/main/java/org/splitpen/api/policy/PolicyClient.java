package org.splitpen.api.policy;

import org.splitpen.api.client.PartyClient;
import org.splitpen.api.enrolment.ClientView;

/** The routes for policies, and for the clients that a cosigner's policies name. */
public record PolicyClient(PartyClient party) {
  public PolicyView show(String keyId) {
    return party.call("GET", path(keyId), null, PolicyView.class);
  }

  public PolicyView set(String keyId, String text) {
    return party.call("PUT", path(keyId), new NewPolicy(text), PolicyView.class);
  }

  public ClientView trust(NewTrust request) {
    return party.call("POST", "/v1/trusted-clients", request, ClientView.class);
  }

  public void untrust(String clientId) {
    party.call("DELETE", "/v1/trusted-clients/" + clientId, null);
  }

  private static String path(String keyId) {
    return "/v1/keys/" + keyId + "/policy";
  }
}
