# Two replicas behind nginx, sharing one volume: http://localhost:8080/descent-lab/
services:
  lab:
    build: .
    deploy:
      replicas: 2
    environment:
      DESCENT_LAB_PREFIX: /descent-lab/
    volumes:
      - uploads:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  proxy:
    image: nginx:stable-alpine
    depends_on:
      lab:
        condition: service_healthy
        restart: true
    ports:
      # Remove "127.0.0.1:" to let other computers connect.
      - "127.0.0.1:8080:8080"
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
    restart: unless-stopped

volumes:
  uploads:
