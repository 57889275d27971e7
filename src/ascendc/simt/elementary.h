#pragma once

/// The functions behind the SIMT math library, in double precision, for arguments that a float can hold. They use only
/// operations that IEEE 754 defines exactly, so every host gets the same bits.
namespace ascsim::ascendc::math {

struct SineAndCosine {
  double sine, cosine;
};

double exp(double x);
double exp2(double x);
double expm1(double x);
double log(double x);
double log2(double x);
double log1p(double x);
double pow(double x, double y);
double cbrt(double x);
SineAndCosine sincos(float x);
/// Of `pi * x`.
SineAndCosine sincospi(double x);
double atan(double x);
double atan2(double y, double x);

// special.cpp

double erf(double x);
double erfc(double x);
double erfcx(double x);
double erfinv(double y);
double erfcinv(double y);
double lgamma(double x);
double tgamma(double x);
double bessel_i(int order, double x);
double bessel_j(int order, float x);
double bessel_y(int order, float x);

}  // namespace ascsim::ascendc::math
