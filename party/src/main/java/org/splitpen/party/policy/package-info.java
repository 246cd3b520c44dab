/** A key's policy at this party, and whether it allows a signature. */
@NullMarked
package org.splitpen.party.policy;

import org.jspecify.annotations.NullMarked;
