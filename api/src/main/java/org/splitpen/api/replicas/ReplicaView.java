package org.splitpen.api.replicas;

/**
 * One of the processes that serve as a party.
 *
 * @param version of Splitpen, when it last started there
 */
public record ReplicaView(String url, String version) {
  public static final String READY = "/v1/ready";
}
