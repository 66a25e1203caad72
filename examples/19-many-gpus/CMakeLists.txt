# MPI's C API, without the compiler flags of its wrapper, which nvcc may refuse.
set(MPI_CXX_SKIP_MPICXX TRUE)
find_package(MPI QUIET COMPONENTS CXX)
add_library(plain_mpi INTERFACE)
if(MPI_CXX_FOUND)
  target_include_directories(plain_mpi SYSTEM INTERFACE ${MPI_CXX_INCLUDE_DIRS})
  target_compile_definitions(plain_mpi INTERFACE OMPI_SKIP_MPICXX
                                                 MPICH_SKIP_MPICXX)
  target_link_libraries(plain_mpi INTERFACE ${MPI_CXX_LIBRARIES})
endif()

# A toolkit may have a loader of OpenCL beside its runtime, without a name to
# link by. The program would get that one anyway, and CMake would warn of it.
find_library(OpenCL_LIBRARY libOpenCL.so.1 PATHS "${CUDAToolkit_LIBRARY_DIR}"
             NO_DEFAULT_PATH)
find_package(OpenCL QUIET)

# Only this toolkit's will do, since it must suit the toolkit's cuBLAS.
find_library(CUSOLVERMG_LIBRARY cusolverMg HINTS "${CUDAToolkit_LIBRARY_DIR}"
             NO_DEFAULT_PATH)

# Only Open MPI has to be told that there may be more ranks than cores. With
# another MPI, the lines that name Open MPI or its variable are free to differ.
set(mpirun "mpirun --oversubscribe -n")
set(other_mpi "")
find_program(MPIRUN_PROGRAM mpirun)
if(MPIRUN_PROGRAM)
  execute_process(COMMAND "${MPIRUN_PROGRAM}" --version
                  OUTPUT_VARIABLE mpirun_version ERROR_QUIET)
  if(NOT mpirun_version MATCHES "Open ?(MPI|RTE)")
    set(mpirun "mpirun -n")
    set(other_mpi "Local ranks come from *" "With *, messages go *")
  endif()
endif()

set(mpi MPI_CXX_FOUND:libopenmpi-dev)
set(nccl NCCL_FOUND:libnccl-dev)
set(job job.hpp local_rank.hpp)

warpbook_example(split_work
  SOURCES split_work.cu devices.hpp doubling.cuh shares.hpp
  DEVICES 4 SIMULATED_RUNS "four:")
warpbook_example(peer_copies SOURCES peer_copies.cu devices.hpp doubling.cuh
  DEVICES 4 SIMULATED_RUNS "four:" "timed: --time")

warpbook_example(bind_rank
  SOURCES bind_rank.cu ${job} devices.hpp doubling.cuh
  LIBRARIES plain_mpi REQUIRES ${mpi} VARIES ${other_mpi}
  RUNS "two: ${mpirun} 2 @"
  FAILING_RUNS "garbled: env SLURM_LOCALID=first @"
  DEVICES 4
  SIMULATED_RUNS
    "six: ${mpirun} 6 @"
    "visible: env CUDA_VISIBLE_DEVICES=3,1 ${mpirun} 3 @"
    "batch: env SLURM_LOCALID=0 ${mpirun} 2 @"
    "mvapich: env MV2_COMM_WORLD_LOCAL_RANK=1 @"
    "mpich: env MPI_LOCALRANKID=2 @"
    "cray: env PALS_LOCAL_RANKID=3 @"
    "slurm: env SLURM_LOCALID=6 @")
warpbook_example(cuda_aware
  SOURCES cuda_aware.cu awareness.hpp relay.hpp ${job} doubling.cuh
  LIBRARIES plain_mpi REQUIRES ${mpi}
  VARIES "With Open MPI, * messages go *" ${other_mpi}
  RUNS "stray: env MV2_USE_CUDA=1 ${mpirun} 3 @"
       "mvapich: env MV2_USE_CUDA=1 @ --as=mvapich"
       "cray: env MPICH_GPU_SUPPORT_ENABLED=1 @ --as=cray"
       "off: env MPICH_GPU_SUPPORT_ENABLED=0 MV2_USE_CUDA=1 @ --as=cray")
warpbook_example(early_send SOURCES early_send.cu ${job} doubling.cuh
  LIBRARIES plain_mpi REQUIRES ${mpi}
  FAULTY RUNS "two: ${mpirun} 2 @" "bug: --bug"
  VARIES "Elements that arrived wrong: *"
  FINDS "bug: error missing-sync at MPI_Sendrecv(")
warpbook_example(heat_ranks
  SOURCES heat_ranks/main.cu heat_ranks/slab.cuh heat_ranks/plate.cuh
          awareness.hpp relay.hpp shares.hpp ${job}
  LIBRARIES plain_mpi REQUIRES ${mpi}
  RUNS "two: ${mpirun} 2 @"
       "timed: ${mpirun} 3 @ --size=16 --staged --time"
  DEVICES 4 SIMULATED_RUNS "four: ${mpirun} 4 @"
  BENCH_RUNS "large1: ${mpirun} 1 @ --size=8192 --steps=4 --time"
             "large2: ${mpirun} 2 @ --size=8192 --steps=4 --time"
             "large4: ${mpirun} 4 @ --size=8192 --steps=4 --time")

warpbook_example(all_reduce SOURCES all_reduce.cu devices.hpp nccl_sums.hpp
  LIBRARIES warpbook_nccl REQUIRES ${nccl}
  DEVICES 4 SIMULATED_RUNS "four:")
warpbook_example(all_reduce_ranks
  SOURCES all_reduce_ranks.cu nccl_sums.hpp ${job}
  LIBRARIES plain_mpi warpbook_nccl REQUIRES ${mpi} ${nccl}
  RUNS "two: ${mpirun} 2 @"
  DEVICES 4 SIMULATED_RUNS "four: ${mpirun} 4 @" "five: ${mpirun} 5 @")
warpbook_example(blas_xt SOURCES blas_xt.cu devices.hpp LIBRARIES CUDA::cublas
  DEVICES 4 SIMULATED_RUNS "four:")
warpbook_example(solver_mg SOURCES solver_mg.cu devices.hpp
  LIBRARIES ${CUSOLVERMG_LIBRARY} CUDA::cublas
  REQUIRES CUSOLVERMG_LIBRARY:libcusolver-dev
  GPU_ONLY "the simulator has no cuSOLVER")

warpbook_example(shared_device
  SOURCES shared_device.cu admission.hpp doubling.cuh
  LIBRARIES plain_mpi REQUIRES ${mpi}
  VARIES "Compute mode: *"
  RUNS "three: ${mpirun} 3 @")
warpbook_example(shared_opencl SOURCES shared_opencl.cpp admission.hpp
  LIBRARIES plain_mpi OpenCL::OpenCL
  REQUIRES ${mpi} OpenCL_FOUND:ocl-icd-opencl-dev
  VARIES "The OpenCL device is *"
  RUNS "three: ${mpirun} 3 @")
