/** Health and metrics, on a port of their own. */
@NullMarked
package org.splitpen.party.monitoring;

import org.jspecify.annotations.NullMarked;
