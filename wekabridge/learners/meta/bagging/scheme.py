"""Bagging: any learner, fitted on each of several samples of the rows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.files.weka_file import NeverTrained, WekaFile
from wekabridge.core.files.weka_headers import header_from
from wekabridge.core.fitted import Model
from wekabridge.core.fitting import Learner
from wekabridge.core.options import option, scheme_option, seed_option
from wekabridge.core.recipes import Column, Mean
from wekabridge.data.dataset import Dataset
from wekabridge.data.requirements import Accepts, check_trainable
from wekabridge.errors import OptionError
from wekabridge.javalike.serialization.objects import Object
from wekabridge.learners.meta.bagging.bags import (
    Bags,
    bag_percent_option,
    bagging_text,
    members_option,
    out_of_bag_figures,
    read_out_of_bag,
    threads_option,
    with_out_of_bag_switches,
)
from wekabridge.learners.meta.bagging.ensemble import Ensemble
from wekabridge.learners.meta.bagging.votes import Votes, vote_of_trees
from wekabridge.learners.meta.members import header_of_members
from wekabridge.learners.trees.importances import as_shares
from wekabridge.learners.trees.layout import Layout, layout_of
from wekabridge.learners.trees.model import TreeModel
from wekabridge.learners.trees.reptree.scheme import REPTreeScheme
from wekabridge.metrics.figures import Metrics
from wekabridge.threads import in_threads, thread_count


class BaggingOptions(Learner):
    classname = "weka.classifiers.meta.Bagging"

    bag_percent: int = bag_percent_option()
    oob_score: bool = option(
        "-O", False, "Score each row by the members that did not see it.", java="m_CalcOutOfBag"
    )
    copies_as_weights: bool = option(
        "-represent-copies-using-weights",
        False,
        "Give a member each row once, weighing the number of its draws.",
        java="m_RepresentUsingWeights",
    )
    print_members: bool = option(
        "-print", False, "Print every member.", java="m_printClassifiers", role="members"
    )
    random_state: int = seed_option(help="Seed of the bags, and of the members' seeds.")
    n_jobs: int = threads_option()
    n_estimators: int = members_option(10, "Number of members.")
    estimator: Learner = scheme_option(
        "-W",
        REPTreeScheme(),
        "The learner of each member.",
        "learner",
        java="m_Classifier",
        fuzz=("J48", "J48 -U -B", "RandomTree", "REPTree -P -L 3", "ZeroR", "Bagging -I 2"),
    )

    def _check_together(self) -> None:
        if self.copies_as_weights and not self.estimator.takes_weights:
            raise OptionError(
                f"{self.estimator.name} takes no weights, which -represent-copies-using-weights gives it"
            )


class BaggingModel(Ensemble):
    stored_as = "Bagging"

    scheme: BaggingOptions
    member_spec: str
    out_of_bag: Metrics | None = None

    @cached_property
    def _layout(self) -> Layout | None:
        """If the members are trees of one kind, they are walked together."""
        trees = [m.routing_tree for m in self.members if isinstance(m, TreeModel) and m.answers_by_counts]
        are_alike = len(trees) == len(self.members) and len({tree.shares_first for tree in trees}) == 1
        return layout_of(trees) if are_alike else None

    def distributions(self, data: Dataset) -> Floats:
        if self._layout:
            return vote_of_trees(self._layout, data)
        votes = Votes(len(data), self.header)
        for member in self.members:
            votes.add(slice(None), member.distributions(data))
        return votes.result()

    def text(self) -> str:
        printed = self.members if self.scheme.print_members else ()
        return bagging_text(len(self.members), self.member_spec, printed, self.out_of_bag)

    def full_text(self) -> str:
        return bagging_text(len(self.members), self.member_spec, self.members, self.out_of_bag)

    def importances(self) -> Floats:
        return as_shares(np.sum([member.readable().importances() for member in self.members], axis=0))

    def recipe(self, columns: Sequence[Column]) -> Mean:
        return Mean([member.readable().recipe(columns) for member in self.members])


class BaggingScheme(BaggingOptions):
    @property
    def accepts(self) -> Accepts:
        return self.estimator.accepts._replace(attribute_weights=False)

    def check(self, data: Dataset) -> None:
        self.estimator.check(data.replace(weights=np.ones(len(data))))
        check_trainable(data, self.name, Accepts(numeric_class=True, date_class=True, strings=True))

    def _fit(self, data: Dataset, keep: bool) -> BaggingModel:
        bags, count = Bags(data, self), self.n_estimators

        def fit_member(index: int) -> Model:
            if self.copies_as_weights:
                counts = bags.counts(index)
                bag = data.take(np.flatnonzero(counts)).replace(weights=counts[counts > 0])
            else:
                rows = bags.rows(index)
                bag = data.take(rows).replace(weights=np.ones(len(rows)))
            learner: Learner = self.estimator.with_role("seed", bags.member_seeds[index])
            return learner.fit(bag, keep=keep)

        members = tuple(in_threads(fit_member, range(count), count, thread_count(self.n_jobs)))
        header, spec = header_of_members(members, data), self.estimator.printed_spec
        model = BaggingModel(scheme=self, header=header, members=members, member_spec=spec)
        if self.oob_score:
            votes = Votes(len(data), data)
            for index, member in enumerate(members):
                if len(rows := bags.left_out(index)):
                    votes.add(rows, member.distributions(data.take(rows)))
            model.out_of_bag = out_of_bag_figures(data, votes)
        return model

    def for_fuzzing(self, data: Dataset) -> Self:
        return replace(self, estimator=self.estimator.for_fuzzing(data))

    def java_flags(self, java: Object, file: WekaFile) -> list[str]:
        return with_out_of_bag_switches(super().java_flags(java, file), java, self.oob_score)

    @classmethod
    def java_header(cls, java: Object, file: WekaFile) -> Dataset | None:
        if not (first := next(iter(java["m_Classifiers"] or ()), None)):
            raise NeverTrained
        return header_from(table) if (table := java.get("m_data")) else file.header_in(first)

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> BaggingModel:
        return BaggingModel(
            scheme=self,
            header=header,
            members=tuple(file.read_fitted(member, header) for member in java["m_Classifiers"]),
            member_spec=file.printed_spec(java["m_Classifier"]),
            out_of_bag=read_out_of_bag(java, header),
        )
