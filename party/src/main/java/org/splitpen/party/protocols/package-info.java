/** What a party keeps for any protocol: material, state, and the actions on that state. */
@NullMarked
package org.splitpen.party.protocols;

import org.jspecify.annotations.NullMarked;
