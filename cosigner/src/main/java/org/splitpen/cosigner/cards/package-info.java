/** Enrolling and provisioning a smart card (docs/card-protocol.md). */
@NullMarked
package org.splitpen.cosigner.cards;

import org.jspecify.annotations.NullMarked;
