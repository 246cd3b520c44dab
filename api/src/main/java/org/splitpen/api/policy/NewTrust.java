package org.splitpen.api.policy;

import org.splitpen.api.identity.Identity;

/**
 * A client of the coordinator, for a cosigner to pin.
 *
 * @param replace another key that has the name loses it
 * @param wordsTyped the administrator typed the identity's words; the audit record says if not
 */
public record NewTrust(String name, Identity identity, boolean replace, boolean wordsTyped) {}
