#pragma once

#include "arena.hpp"
#include "ratio.hpp"

namespace bot24::solver {

struct Tree;
struct Node;

/// A last step that makes a node.
struct Edge {
  Node* left;
  Node* right;
  Operator op;
  Edge* next = nullptr;
};

/// What a search finds: a value of some of the numbers, with every last step that makes it. One
/// node stands for all the trees below it, and a `Grower` writes them out.
struct Node {
  Worth worth;
  /// A number has none.
  Edge* first_edge = nullptr;
  Edge* last_edge = nullptr;
  /// Its trees, and the grower that they belong to.
  Tree* first_tree = nullptr;
  const void* grown_by = nullptr;

  void add_edge(Node* left, Operator op, Node* right, Arena& arena) {
    Edge* const edge = arena.keep(Edge{left, right, op});
    (last_edge != nullptr ? last_edge->next : first_edge) = edge;
    last_edge = edge;
  }
};

}  // namespace bot24::solver
