/** What each party keeps of smart cards. */
@NullMarked
package org.splitpen.store.cards;

import org.jspecify.annotations.NullMarked;
