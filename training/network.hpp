// A network with two hidden layers and one output, as bot/computer/network.py reads it.
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <random>
#include <span>
#include <vector>

constexpr int MOST_INPUTS = 176, WIDE = 96, NARROW = 32;

// Most inputs are 0, so only the others are kept.
struct Features {
  int size = 0, used = 0;
  unsigned char index[MOST_INPUTS];
  float value[MOST_INPUTS];

  Features() {}  // leaves the arrays unset, which saves clearing them for every move
  void add(float x) {
    index[used] = size++;
    value[used] = x;
    used += x != 0;
  }
  template <class... Numbers>
  void add(float x, Numbers... more) {
    add(x);
    add(more...);
  }
  // One input for each number from `first` to `last`.
  void one_of(int number, int first, int last) {
    if (first <= number && number <= last) {
      index[used] = size + number - first;
      value[used++] = 1;
    }
    size += last - first + 1;
  }
};

struct Activations {
  alignas(64) float wide[WIDE], narrow[NARROW];
  Activations() {}
};

struct alignas(64) Weights {
  float first[MOST_INPUTS][WIDE], first_bias[WIDE];
  float second[WIDE][NARROW], second_bias[NARROW];
  float last[NARROW], last_bias;

  static constexpr int SIZE = (MOST_INPUTS + 1) * WIDE + (WIDE + 2) * NARROW + 1;
  float* flat() { return reinterpret_cast<float*>(this); }
};

class Network {
 public:
  explicit Network(unsigned seed) {
    std::mt19937 chance(seed);
    std::normal_distribution<float> normal;
    for (auto& row : weights.first) for (float& weight : row) weight = 0.12f * normal(chance);
    for (auto& row : weights.second) for (float& weight : row) weight = 0.14f * normal(chance);
    for (float& weight : weights.last) weight = 0.02f * normal(chance);
  }

  float rate(const Features& inputs, Activations& kept) const {
    assert(inputs.size < MOST_INPUTS);
    Lanes wide[WIDE / LANES], narrow[NARROW / LANES];
    for (int j = 0; j < WIDE / LANES; j++) wide[j] = lanes(weights.first_bias)[j];
    for (int i = 0; i < inputs.used; i++)
      for (int j = 0; j < WIDE / LANES; j++)
        wide[j] += inputs.value[i] * lanes(weights.first[inputs.index[i]])[j];
    for (int j = 0; j < WIDE / LANES; j++) lanes(kept.wide)[j] = wide[j] > 0 ? wide[j] : 0;
    for (int j = 0; j < NARROW / LANES; j++) narrow[j] = lanes(weights.second_bias)[j];
    for (int i = 0; i < WIDE; i++)
      for (int j = 0; j < NARROW / LANES; j++)
        narrow[j] += kept.wide[i] * lanes(weights.second[i])[j];
    for (int j = 0; j < NARROW / LANES; j++) lanes(kept.narrow)[j] = narrow[j] > 0 ? narrow[j] : 0;
    float rating = weights.last_bias;
    for (int j = 0; j < NARROW; j++) rating += kept.narrow[j] * weights.last[j];
    return rating;
  }

  // Notes that the rating of these inputs should rise by `push`.
  void nudge(const Features& inputs, const Activations& kept, float push) {
    alignas(64) float narrow[NARROW], wide[WIDE] = {};
    gradient.last_bias += push;
    for (int j = 0; j < NARROW; j++) {
      gradient.last[j] += push * kept.narrow[j];
      narrow[j] = kept.narrow[j] > 0 ? push * weights.last[j] : 0;
      gradient.second_bias[j] += narrow[j];
    }
    // Units that did not fire learn nothing. Listing the others first spares a branch for each.
    int fired[WIDE], count = 0;
    for (int i = 0; i < WIDE; i++) fired[count] = i, count += kept.wide[i] > 0;
    for (int i : std::span(fired, count)) {
      float sum = 0;
      for (int j = 0; j < NARROW; j++) sum += narrow[j] * weights.second[i][j];
      for (int j = 0; j < NARROW / LANES; j++)
        lanes(gradient.second[i])[j] += kept.wide[i] * lanes(narrow)[j];
      wide[i] = sum;
      gradient.first_bias[i] += sum;
    }
    for (int i = 0; i < inputs.used; i++)
      for (int j = 0; j < WIDE / LANES; j++)
        lanes(gradient.first[inputs.index[i]])[j] += inputs.value[i] * lanes(wide)[j];
  }

  // One step of Adam along the nudges since the last. `decay` pulls the weights towards 0.
  void step(float rate, float decay = 0) {
    steps++;
    rate *= std::sqrt(1 - std::pow(0.999f, steps)) / (1 - std::pow(0.9f, steps));
    float *weight = weights.flat(), *slope = gradient.flat();
    float *mean = means.flat(), *square = squares.flat();
    for (int i = 0; i < Weights::SIZE; i++) {
      mean[i] += 0.1f * (slope[i] - mean[i]);
      square[i] += 0.001f * (slope[i] * slope[i] - square[i]);
      weight[i] += rate * (mean[i] / (std::sqrt(square[i]) + 1e-5f) - decay * weight[i]);
      slope[i] = 0;
    }
  }

  // Each layer as its biases, and then a row of weights for each of its inputs.
  void write(FILE* file, int inputs) const {
    auto row = [&](const char* before, const float* numbers, int size) {
      fputs(before, file);
      for (int j = 0; j < size; j++) fprintf(file, "%c%.4f", j ? ',' : '[', numbers[j]);
      fputs("]", file);
    };
    row("[[\n", weights.first_bias, WIDE);
    for (int i = 0; i < inputs; i++) row(",\n", weights.first[i], WIDE);
    row("\n],[\n", weights.second_bias, NARROW);
    for (int i = 0; i < WIDE; i++) row(",\n", weights.second[i], NARROW);
    row("\n],[\n", &weights.last_bias, 1);
    for (int i = 0; i < NARROW; i++) row(",\n", weights.last + i, 1);
    fputs("\n]]\n", file);
  }

  // Takes the weights from a file that `write` made.
  void read(FILE* file) {
    std::vector<float> numbers;
    for (float number; fscanf(file, "%*[][,\n]%f", &number) == 1;) numbers.push_back(number);
    const float* next = numbers.data();
    auto row = [&](float* into, int size) { std::copy_n(next, size, into), next += size; };
    int inputs = MOST_INPUTS - (Weights::SIZE - int(numbers.size())) / WIDE;
    assert(0 < inputs && inputs < MOST_INPUTS);
    row(weights.first_bias, WIDE);
    for (int i = 0; i < inputs; i++) row(weights.first[i], WIDE);
    row(weights.second_bias, NARROW);
    for (int i = 0; i < WIDE; i++) row(weights.second[i], NARROW);
    row(&weights.last_bias, 1);
    row(weights.last, NARROW);
  }

 private:
  static constexpr int LANES = 16;
  using Lanes = float __attribute__((vector_size(LANES * sizeof(float)), may_alias));
  static Lanes* lanes(float* numbers) { return reinterpret_cast<Lanes*>(numbers); }
  static const Lanes* lanes(const float* numbers) {
    return reinterpret_cast<const Lanes*>(numbers);
  }

  Weights weights{}, gradient{}, means{}, squares{};
  int steps = 0;
};
