import numpy as np
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st

from playground.analysis.ngram import NGram
from playground.api import job_for
from playground.networks.arrays import PADDING
from playground.text.tokeniser import learn_tokeniser
from playground.training.batches import layout_for
from playground.training.engine.keras_model import summed_loss
from playground.training.inheriting import dataset_for
from playground.training.votes import TEMPERATURE, VOTES, votes_for


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.text("abc d", min_size=8, max_size=60), st.floats(0.05, 0.95))
def test_votes_follow_the_mixed_odds_to_within_one(text, share):
    tokeniser = learn_tokeniser("characters", [text], (), 100, 1)
    tokens = tokeniser.encode(text)
    ngram = NGram.count([tokens], tokeniser)
    votes = votes_for(tokens, ngram, share, np.random.default_rng(0))
    assert votes.shape == (len(tokens), VOTES)
    for time, token in enumerate(tokens):
        softened = ngram.after(tokens[:time]) ** (1 / TEMPERATURE)
        odds = share * softened / softened.sum() + (1 - share) * np.eye(ngram.size)[token]
        assert np.abs(np.bincount(votes[time], minlength=ngram.size) - VOTES * odds).max() < 1.001


def test_most_votes_of_a_batch_are_for_the_token_that_is_fed_next():
    job = job_for("next-char", "python-manual", ngram_share=0.3)
    for tokens, votes in layout_for(job.recipe, dataset_for(job)).epoch(np.random.default_rng(0))[::20]:
        follows = (tokens[1:] != PADDING) & (tokens[:-1] != PADDING)
        assert (votes[:-1] == tokens[1:, :, None]).mean(axis=2)[follows].min() > 0.65
        assert (votes[tokens == PADDING] == PADDING).all()


def test_the_loss_of_votes_is_the_cross_entropy_of_their_shares():
    random = np.random.default_rng(0)
    logits = random.normal(size=(3, 2, 5)).astype(np.float32)
    votes = random.integers(5, size=(3, 2, VOTES), dtype=np.int32)
    wanted = tf.nn.softmax_cross_entropy_with_logits(np.eye(5, dtype=np.float32)[votes].mean(axis=2), logits).numpy()
    votes[2, 1] = PADDING
    nats, count = summed_loss(tf.constant(logits), tf.constant(votes))
    assert count == 5 and np.isclose(nats, wanted.sum() - wanted[2, 1])
