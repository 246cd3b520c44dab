package org.splitpen.api.peers;

import org.jspecify.annotations.Nullable;
import org.splitpen.api.identity.Identity;

/**
 * Another cosigner, for a cosigner to pin.
 *
 * @param name what it is called here, if not what it calls itself
 * @param replace the name or fingerprint of the lost holder whose place it takes
 * @param wordsTyped the administrator typed the identity's words; the audit record says if not
 */
public record NewHolder(
    Identity identity, @Nullable String name, @Nullable String replace, boolean wordsTyped) {}
