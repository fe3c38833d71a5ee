"""What `flink run` executes to hand the job to a cluster."""

from dockcast.home import Home
from streaming.job.function import SupplyFunction
from streaming.job.graph import build_job
from streaming.job.rest import job_name

if __name__ == "__main__":
    home = Home.open()
    build_job(home, {}, SupplyFunction(home.root)).execute_async(job_name(home))
