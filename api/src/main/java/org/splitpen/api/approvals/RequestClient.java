package org.splitpen.api.approvals;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.enrolment.Login;

/** The routes for requests that wait for approval. */
public record RequestClient(PartyClient party) {
  /** The waiting ones or, with {@code all}, those that were answered or ended lately too. */
  public List<RequestView> list(boolean all) {
    return List.of(party.call("GET", "/v1/requests?all=" + all, null, RequestView[].class));
  }

  /** All recent ones of the profile's own client, those at cosigners too. */
  public List<RequestView> own(String clientId) {
    String path = "/v1/requests?all=true&client=" + clientId;
    return List.of(party.call("GET", path, null, RequestView[].class));
  }

  public RequestView approve(String id, @Nullable String pin) {
    return party.call("POST", path(id, "approve"), new Login(pin), RequestView.class);
  }

  public RequestView deny(String id, @Nullable String reason) {
    return party.call("POST", path(id, "deny"), new Denial(reason), RequestView.class);
  }

  private static String path(String typed, String answer) {
    String id = typed.strip().toLowerCase(Locale.ROOT);
    if (!RequestView.isId(id)) {
      throw new Problem(
          ProblemType.UNKNOWN_REQUEST,
          "\"%s\" is not a request's id".formatted(typed),
          "copy the id from splitpen request list");
    }
    return "/v1/requests/" + id + "/" + answer;
  }
}
