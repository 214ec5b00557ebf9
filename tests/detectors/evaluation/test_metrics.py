import pytest

from detectors.evaluation.metrics import accuracy, auc, bootstrap_interval, expected_calibration_error, macro_f1


def test_a_failed_answer_is_a_miss_and_no_class_of_its_own():
    assert macro_f1(["t", "t", "f"], ["t", None, "f"]) == pytest.approx((2 / 3 + 1) / 2)


def test_auc_counts_ties_as_half():
    assert auc([True, False, False], [0.5, 0.5, 0.1]) == 0.75


def test_calibration_error_weighs_bins_by_their_size():
    assert expected_calibration_error([True, False, True, False], [1, 1, 1, 0.2]) == pytest.approx(0.3)


def test_the_bootstrap_interval_matches_the_binomial_one():
    assert bootstrap_interval(accuracy, [1] * 100, [0, 1] * 50) == pytest.approx((0.4, 0.6), abs=0.02)
