package org.splitpen.coordinator.cards;

import java.util.List;
import org.splitpen.api.cards.Cards;

/** A cosigner has listed all its cards for this coordinator's keys. */
public record CardsHeard(String cosigner, List<Cards.News> cards) {}
