/** The applet on jCardSim, for tests and the demo. It protects nothing. */
@NullMarked
package org.splitpen.card.simulator;

import org.jspecify.annotations.NullMarked;
