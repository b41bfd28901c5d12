# A sample, written for the tests in the manner of a hand-written spec. The package does not exist.
%define ohpc_compiler_dependent 1
%define ohpc_mpi_dependent 1
%include %{_sourcedir}/OHPC_macros

%define pname wave
%bcond_with fourier

Name:      %{pname}-%{compiler_family}-%{mpi_family}%{PROJ_DELIM}
Version:   2.4
Release:   3%{?dist}
Summary:   Solves the wave equation
License:   MIT
Group:     %{PROJ_NAME}/parallel-libs
URL:       https://example.org/wave
Source0:   https://example.org/%{pname}-%{version}.tar.gz
# The default sea is too calm to test with.
Patch0:    greeting.patch

BuildRequires: make
BuildRequires: bison
%if 0%{?suse_version}
BuildRequires: libbz2-devel
%else
BuildRequires: bzip2-devel
%endif
%if %{with fourier}
BuildRequires: fftw-%{compiler_family}-%{mpi_family}%{PROJ_DELIM} >= 3.3
Requires:      fftw-%{compiler_family}-%{mpi_family}%{PROJ_DELIM} >= 3.3
%endif
Requires:  perl

%define install_path %{OHPC_LIBS}/%{compiler_family}/%{mpi_family}/%{pname}/%version
%define module_path %{OHPC_MODULEDEPS}/%{compiler_family}-%{mpi_family}/%{pname}

%description
Wave follows a ripple across a pond, on as many
processors as there are.

%prep
%setup -q -n %{pname}-%{version}
%patch -P 0 -p1

%build
%ohpc_setup_compiler
%if %{with fourier}
module load fftw
OPTIONS="$OPTIONS --with-fftw=$FFTW_DIR"
%endif
%ifarch x86_64
OPTIONS="$OPTIONS --enable-avx"
%endif

# Its sums drift apart without this.
%if "%{compiler_family}" == "intel"
export CFLAGS="$CFLAGS -fp-model strict"
%endif
%if "%{compiler_family}" == "llvm"
export CFLAGS="$CFLAGS -Wno-error"
%endif

./configure --prefix=%{install_path} \
    --disable-static \
    --with-pond="deep and cold" \
    $OPTIONS || { cat config.log && exit 1; }
make %{?_smp_mflags}

%install
%ohpc_setup_compiler
make DESTDIR=$RPM_BUILD_ROOT install
%{__sed} -i 's/rough/100%% rough/' %{buildroot}%{install_path}/bin/wave
%{__mkdir_p} %{buildroot}%{module_path}
%{__cat} << EOF > %{buildroot}%{module_path}/%{version}
#%Module1.0
module-whatis "Name: %{pname}"
set version %{version}
%if %{with fourier}
depends-on fftw
%endif
prepend-path PATH %{install_path}/bin
prepend-path WAVE_PLUGINS %{install_path}/share/wave
setenv WAVE_DIR %{install_path}
setenv WAVE_DEPTH 12
conflict ripple
EOF

%check
%ohpc_setup_compiler
make check

%post
echo "wave is installed"

%files
%{OHPC_PUB}
%doc README
